// How alike two names are. Nothing here knows a language: a word counts for as much as it is rare on the site.

import { UNSPACED } from "../segments.ts";
import { decodeFragment } from "../url/anchors.ts";
import { folderPathOf } from "../url/folder-path.ts";
import { MARKDOWN_ENDING } from "../url/href.ts";

export type Words = string[];

/** How much a word says about the page that has it. */
export type WeightOf = (word: string) => number;

/** A name has few words, and a link's text may have any number. */
const MOST_WORDS = 24;
/** Words with less in common are other words, and not one word misspelt or inflected. */
const LEAST_SHARED = { letters: 3, share: 0.6 };

const CAMEL_HUMP = /(?<=\p{Ll})(?=\p{Lu})/gu;
const ACCENT = /[\u0300-\u036f]/g;
const WORD = new RegExp(
  String.raw`\d+(?:\.\d+)*|(?:${UNSPACED.source}|ー)+|(?:(?!${UNSPACED.source})[\p{L}\p{M}])+`,
  "gu",
);
const PLAIN_WORD = /\d+(?:\.\d+)*|[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
const BEYOND_ASCII = /[^ -~]/;
const CAPITAL = /[A-Z]/;

/** In lower case and without accents. In a script without spaces, each two neighbouring characters are a word. */
export function wordsOf(text = ""): Words {
  if (!BEYOND_ASCII.test(text)) {
    const words = text.match(PLAIN_WORD)?.slice(0, MOST_WORDS) ?? [];
    return CAPITAL.test(text) ? words.map((word) => word.toLowerCase()) : words;
  }
  const plain = text.normalize("NFKD").replace(ACCENT, "").normalize().replace(CAMEL_HUMP, " ").toLowerCase();
  const runs = plain.match(WORD) ?? [];
  return runs.flatMap((run) => (UNSPACED.test(run) ? piecesOf(run, 2) : run)).slice(0, MOST_WORDS);
}

function piecesOf(text: string, length: number): string[] {
  const pieces = [text.slice(0, length)];
  for (let at = 1; at + length <= text.length; at++) pieces.push(text.slice(at, at + length));
  return pieces;
}

/** What an address says of its page. */
export interface Address {
  /** Its folders and last its slug, decoded and without `index` or a page's ending. */
  steps: string[];
  slug: Words;
  folders: Words;
}

/** What a link to a Markdown file has, or keeps by mistake once the site is built. */
const SOURCE_ENDING = new RegExp(`/readme(\\.html)?$|(/readme|/index)?${MARKDOWN_ENDING.source}`, "i");

export function addressIn(url: string): Address {
  const path = folderPathOf(url.replace(SOURCE_ENDING, "")).own.replace(/^[a-z]+:\/\/[^/?]*/, "");
  const steps = path.split("/").filter(Boolean).map(decodeFragment);
  return { steps, slug: wordsOf(steps.at(-1)), folders: wordsOf(steps.slice(0, -1).join(" ")) };
}

export const isNumber = (word: string): boolean => word.charCodeAt(0) <= "9".charCodeAt(0);

/** The share of their letters that two words have in common at their starts and their ends. */
export function wordLikeness(a: string, b: string): number {
  if (a === b) return 1;
  if (a[0] !== b[0] || isNumber(a)) return 0;
  const shorter = Math.min(a.length, b.length);
  let start = 1;
  let end = 0;
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  const share = (2 * (start + end)) / (a.length + b.length);
  return start + end >= LEAST_SHARED.letters && share >= LEAST_SHARED.share ? share : 0;
}

/** How much of what `part` says is said by `whole` too, from 0 to 1. */
export function coverage(part: Words, whole: Words, weightOf: WeightOf): number {
  let covered = 0;
  for (const word of part) {
    let best = 0;
    for (const other of whole) best = Math.max(best, wordLikeness(word, other));
    if (best > 0) covered += best * weightOf(word);
  }
  return covered && covered / part.reduce((total, word) => total + weightOf(word), 0);
}

/** From 0 to 1, in any order of the words. */
export function likeness(a: Words, b: Words, weightOf: WeightOf): number {
  const covered = coverage(a, b, weightOf);
  if (covered === 1 && a.length === b.length) return 1;
  if (a[0] && a[0][0] === b[0]?.[0] && a.join("") === b.join("")) return 1;
  return covered && Math.sqrt(covered * coverage(b, a, weightOf));
}

/** How much of one name the other has, be it with more words. */
export function containment(a: Words, b: Words, weightOf: WeightOf): number {
  const letters = a.join("");
  if (letters.length > LEAST_SHARED.letters && b.join("").includes(letters)) return 1;
  return Math.max(coverage(a, b, weightOf), coverage(b, a, weightOf));
}

/** The likeness of the likest two, one from each list. */
export function likest(some: Words[], others: Words[], weightOf: WeightOf): number {
  let best = 0;
  for (const one of some) for (const other of others) best = Math.max(best, likeness(one, other, weightOf));
  return best;
}

/** Each three neighbouring letters, wherever the words break, as one number. They are in order, and none is there twice. */
export type Trigrams = number[];

export function trigramsOf(words: Words): Trigrams {
  const letters = ` ${words.join("")} `;
  const trigrams = new Float64Array(letters.length - 2).map(
    (_, at) =>
      letters.charCodeAt(at) * 2 ** 32 + letters.charCodeAt(at + 1) * 2 ** 16 + letters.charCodeAt(at + 2),
  );
  return Array.from(trigrams.sort().filter((trigram, at) => trigram !== trigrams[at + 1]));
}

export function spellingLikeness(a: Trigrams, b: Trigrams): number {
  let shared = 0;
  for (let inA = 0, inB = 0; inA < a.length && inB < b.length; ) {
    const ahead = (a[inA] ?? 0) - (b[inB] ?? 0);
    if (ahead === 0) shared++;
    if (ahead <= 0) inA++;
    if (ahead >= 0) inB++;
  }
  return shared && (2 * shared) / (a.length + b.length);
}

/** Whether each name has a number that the other lacks. Release 1.3 is not release 1.2, however alike they read. */
export function numbersDiffer(a: Words, b: Words): boolean {
  const lacks = (one: Words, other: Words): boolean => {
    const digits = other.filter(isNumber).join("").replaceAll(".", "");
    const own = one.filter(isNumber);
    const isRespelt = own.join("").replaceAll(".", "") === digits;
    return !isRespelt && own.some((number) => !other.includes(number));
  };
  return a.some(isNumber) && b.some(isNumber) && lacks(a, b) && lacks(b, a);
}

/** The keys under which a name is looked up. A misspelt or inflected word mostly keeps its start or its end. */
export function keysOf(words: Words): string[] {
  const keys = [...words];
  for (const word of words) if (word.length > 3) keys.push(`${word.slice(0, 4)}-`, `-${word.slice(-4)}`);
  return keys;
}

/** What stays of a name however its words are joined. */
export const lettersOf = (words: Words): string => words.join("").replaceAll(".", "");
