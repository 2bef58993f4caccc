export interface Refresh {
  seconds: number;
  /** Empty to reload the page itself. */
  href: string;
}

/** A refresh that waits longer leaves time to read, so its page is real and it is one more link. */
export const LONGEST_REDIRECT_SECONDS = 5;

const REFRESH = /^\s*(?=[\d.])(\d*)(?:\.[\d.]*)?(?:$|(?=[\s;,])\s*[;,]?\s*(?:url\s*=\s*)?(.*))/is;

/** The value of a `Refresh` header, or of its `meta`. */
export function parseRefresh(value: string): Refresh | undefined {
  const match = REFRESH.exec(value);
  if (!match) return undefined;
  const rest = match[2] ?? "";
  const quote = /^["']/.exec(rest)?.[0];
  return { seconds: Number(match[1]), href: quote ? (rest.split(quote)[1] ?? "") : rest.trim() };
}
