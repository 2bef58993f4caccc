import { SESSION_ID } from "../vocabulary/parameters.ts";

const SMALL_ESCAPE = /%(?:[a-f][\da-fA-F]|[\dA-F][a-f])/g;

export function hasSessionId(url: string): boolean {
  return SESSION_ID.test(url);
}

/** A URL's identity. It lacks the value of a session id, which would make every visit a new site. */
export function urlKey(url: string): string {
  return withCapitalEscapes(url.includes("=") ? url.replace(SESSION_ID, "$1") : url);
}

/** `%d9` and `%D9` are one byte. Browsers write the second, and many programs the first. */
export function withCapitalEscapes(url: string): string {
  return url.includes("%") ? url.replace(SMALL_ESCAPE, (escaped) => escaped.toUpperCase()) : url;
}
