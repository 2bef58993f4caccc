/** A serialised URL's query, without the `?`. */
export function queryOf(url: string): string {
  const mark = url.indexOf("?");
  return mark === -1 ? "" : url.slice(mark + 1);
}

/** A URL's parameters in order, decoded. */
export function parametersOf(url: string): [name: string, value: string][] {
  return [...new URLSearchParams(queryOf(url))];
}

/** Text without its percent escapes. Those that were escaped again, as in an address within an address, go too. */
export function unescaped(text: string): string {
  return new URLSearchParams(`=${text.replaceAll("&", "%26").replace(/%(25)+/g, "%")}`).get("") ?? "";
}

/**
 * Gives the function that takes named parameters out of a URL, and leaves the others as they are written.
 * Names match in any letter case, and one that ends in `*` matches all that begin like it.
 */
export function parameterRemover(names: string[]): (url: string) => string {
  const unwanted = names.map((name) => name.toLowerCase());
  function isKept(pair: string): boolean {
    const [name = ""] = new URLSearchParams(pair.toLowerCase()).keys();
    return !unwanted.some((one) => (one.endsWith("*") ? name.startsWith(one.slice(0, -1)) : name === one));
  }
  return (url) => {
    const mark = names.length > 0 ? url.indexOf("?") : -1;
    if (mark === -1) return url;
    const kept = queryOf(url).split("&").filter(isKept);
    return url.slice(0, kept.length > 0 ? mark + 1 : mark) + kept.join("&");
  };
}
