import { percentDecoded } from "./parse-url.ts";

/** Where a repository's files are, unless their real address is given. Documents link to `localhost` in earnest. */
export const REPOSITORY_BASE = "http://repository.localhost/";

const BEYOND_ASCII = /(?:%[89a-f][\da-f])+/gi;
/** Controls, marks that reorder text, spaces, and whatever else cannot be seen. */
const UNSEEN = /[\p{C}\p{Z}\p{DI}]/gu;

/**
 * An address with its letters in place of their escapes, as a browser shows it. It leads to the same page.
 * A repository's file is shown by its path from the root, which is how Markdown links to it.
 */
export function readableUrl(url: string): string {
  const shown = url.startsWith(REPOSITORY_BASE)
    ? `/${url.slice(REPOSITORY_BASE.length).replaceAll("%2F", "/")}`
    : url;
  return shown.replace(BEYOND_ASCII, (escapes) =>
    percentDecoded(escapes).replace(UNSEEN, encodeURIComponent),
  );
}

const FILE_URL = new RegExp(`${REPOSITORY_BASE.replaceAll(".", "\\.")}\\S*`, "g");

/** A text with each of a repository's files named by its path. Other addresses stay as they are. */
export const withFilePaths = (text: string): string => text.replace(FILE_URL, readableUrl);
