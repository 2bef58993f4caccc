import { percentDecoded } from "./parse-url.ts";

const BEYOND_ASCII = /(?:%[89a-f][\da-f])+/gi;
/** Controls, marks that reorder text, spaces, and whatever else cannot be seen. */
const UNSEEN = /[\p{C}\p{Z}\p{DI}]/gu;

/** An address with its letters in place of their escapes, as a browser shows it. It leads to the same page. */
export function readableUrl(url: string): string {
  return url.replace(BEYOND_ASCII, (escapes) => percentDecoded(escapes).replace(UNSEEN, encodeURIComponent));
}
