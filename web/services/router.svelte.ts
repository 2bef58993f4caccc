/** The address bar as state. `query` and `fragment` come without their `?` and `#`. */
class Router {
  path = $state("");
  query = $state("");
  fragment = $state("");

  constructor() {
    this.#read();
    addEventListener("popstate", () => this.#read());
  }

  go(href: string): void {
    if (new URL(href, location.href).href !== location.href) history.pushState(null, "", href);
    this.#read();
  }

  /** Changes the address without adding to the history. */
  replace(href: string): void {
    history.replaceState(null, "", href);
    this.#read();
  }

  /** The present address with another fragment. */
  withFragment(fragment: string): string {
    return location.pathname + location.search + (fragment && `#${fragment}`);
  }

  #read(): void {
    this.path = location.pathname;
    this.query = location.search.slice(1);
    this.fragment = location.hash.slice(1);
  }
}

export const router = new Router();

/** An undefined parameter is left out, and an array repeats its name. An empty string is kept, as in `owner=`. */
export type QueryParameters = Record<string, string | number | string[] | undefined>;

/** Adds parameters to a path, which may have a query already. */
export function withQuery(path: string, parameters: QueryParameters): string {
  const query = new URLSearchParams();
  for (const [name, values = []] of Object.entries(parameters)) {
    for (const value of [values].flat()) query.append(name, String(value));
  }
  return query.size > 0 ? `${path}${path.includes("?") ? "&" : "?"}${query}` : path;
}

/** One parameter of the address bar's query. */
export function parameter(name: string): string | undefined {
  return new URLSearchParams(router.query).get(name) ?? undefined;
}

/** The present address with these changes. It leads to a list's first page, unless the changes name another. */
export function hrefWith(changes: QueryParameters): string {
  const present = Object.fromEntries(new URLSearchParams(router.query));
  return withQuery(router.path, { ...present, page: undefined, ...changes });
}
