// What stays the same when a generator turns a file into a page: the letters of a text, and the names in a path.

import { MARKDOWN_ENDING } from "../../worker/model/url/href.ts";
import { parseUrl, percentDecoded } from "../../worker/model/url/parse-url.ts";

/** A file may name its language before its ending, as `use.zh.md` does. */
const ENDING = new RegExp(`(\\.[a-z]{2}(-[a-z]{2,4})?)?${MARKDOWN_ENDING.source}|\\.x?html?$`, "i");
const INDEX = /^(_?index|readme)$/i;
/** A number or a date that only puts files in order. */
const ORDER = /^(\d+[-_. ]+)+(?=\p{L})/u;
const WORD = /(?<!\p{L})v?\d+(\.\d+)*|\p{L}+/gu;
/** A crawl cuts a link's text short, so only its start is compared. */
const COMPARED_LETTERS = 40;

export function lettersOf(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");
}

export const textKey = (text: string): string => lettersOf(text).slice(0, COMPARED_LETTERS);

/** `01-Guide/set_up/index.md` and `/guide/set-up.html` both give `guide` and `setup`. */
export function namesIn(path: string): string[] {
  const segments = percentDecoded(path).replace(ENDING, "").split("/");
  if (INDEX.test(segments.at(-1) ?? "")) segments.pop();
  return segments.map((segment) => lettersOf(segment.replace(ORDER, ""))).filter(Boolean);
}

/** Empty for the top of a site. */
export const lastNameIn = (path: string): string => namesIn(path).at(-1) ?? "";

/** A version is one word, so `version-2.7` and `v2.7` share `2.7`. */
export function wordsOfPath(path: string): Set<string> {
  const words = percentDecoded(path).toLowerCase().match(WORD) ?? [];
  return new Set(words.map((word) => word.replace(/^v(?=\d)/, "")));
}

/** How many items two lists share at their ends. */
export function sharedEnd(a: string[], b: string[]): number {
  let count = 0;
  while (count < a.length && a.at(-1 - count) === b.at(-1 - count)) count++;
  return count;
}

export const pathOf = (url: string): string => parseUrl(url)?.pathname ?? url;
