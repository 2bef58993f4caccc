// The parts of an address that may name its language or its version.

import { unescaped } from "../url/query.ts";
import {
  COMING_VERSIONS,
  CURRENT_VERSIONS,
  isCommonLanguage,
  LANGUAGE_NAMES,
  ORDINALS,
  SERIES_WORDS,
} from "../vocabulary/editions.ts";

export interface Mark {
  kind: "host" | "folder" | "suffix" | "parameter";
  /** In lower case. */
  word: string;
  /** What stands before the word: the folders above it, or the parameter's name. */
  before: string;
  /** The address without it. */
  rest: string;
}

/** Equal for the pages that have the same word in the same place. */
export const keyOf = ({ kind, before, word }: Mark): string => `${kind} ${before} ${word}`;

const ENDING = /(\/(index)?)?(\.(html?|php|aspx?))?(?=\?|$)/;

/** An address without what does not tell documents apart: its scheme, `www.`, `index` and its file's ending. */
export function bareAddress(url: string): string {
  return url.replace(/^https?:\/\/(www\.)?/, "").replace(ENDING, "");
}

/** The longer comes first, as in `about.pt-br` and `about.de`. */
const SUFFIXES = [/[._-]([a-z]{2}[-_](?:[a-z]{2}|han[st]))$/i, /[._-]([a-z]{2})$/i];

/** Most pages share this. */
const NO_MARKS: Mark[] = [];

/** The marks of a bare address whose words pass a test, from left to right. */
function marksOf(address: string, isWanted: (word: string) => boolean): Mark[] {
  const marks: Mark[] = [];
  const [path = "", query] = address.split("?");
  const tail = query === undefined ? "" : `?${query}`;
  function consider(kind: Mark["kind"], written: string, before: () => string, rest: () => string): void {
    const word = (written.includes("%") ? unescaped(written) : written).toLowerCase();
    if (isWanted(word)) marks.push({ kind, word, before: before(), rest: bareAddress(rest()) });
  }

  const names = path.split("/");
  const [subdomain = "", ...domain] = names[0]?.split(".") ?? [];
  const inDomain = (): string => address.slice(subdomain.length + 1);
  if (domain.length > 0 && !/^\d+$/.test(subdomain)) consider("host", subdomain, () => "", inDomain);
  for (let at = 1; at < names.length; at++) {
    const above = (): string => names.slice(0, at).join("/");
    consider("folder", names[at] ?? "", above, () => names.toSpliced(at, 1).join("/") + tail);
  }
  for (const suffix of names.length > 1 ? SUFFIXES : []) {
    const word = suffix.exec(path)?.[1];
    const without = (): string => path.replace(suffix, "") + tail;
    if (word) consider("suffix", word, () => "", without);
  }
  const pairs = query?.split("&") ?? [];
  pairs.forEach((pair, at) => {
    const [name = "", value = ""] = pair.split("=");
    const without = (): string => `${path}?${pairs.toSpliced(at, 1).join("&")}`.replace(/\?$/, "");
    consider("parameter", value, () => name, without);
  });
  // An array that has grown holds room for more.
  return marks.length > 0 ? [...marks] : NO_MARKS;
}

const LIKE_A_TAG = /^[a-z]{2,3}([-_]([a-z]{2}|han[st]|latn|cyrl|419)){0,2}$/;

export function languageMarksOf(address: string): Mark[] {
  return marksOf(address, (word) => LIKE_A_TAG.test(word) || LANGUAGE_NAMES.has(word));
}

/** The language that a word names with no page to bear it out, as `de`, `pt_br` and `deutsch` do. */
export function languageNamedBy(word: string): string | undefined {
  const tag = LIKE_A_TAG.test(word) ? tagOf(word) : undefined;
  return tag && isCommonLanguage(word.split(/[-_]/)[0] ?? "") ? tag : LANGUAGE_NAMES.get(word)?.language;
}

/** Whether a mark may stand for a language: `de`, `ger`, `deutsch` and `ch-de` all may for German. */
export function namesLanguage({ word }: Mark, tag: string): boolean {
  const language = primaryOf(tag);
  const named = LANGUAGE_NAMES.get(word)?.language;
  return named === language || word.split(/[-_]/).some((part) => tagOf(part) === language);
}

/** Whether a folder or a host is named for the country of a language, as `jp` is for Japanese. */
export function namesCountry({ kind, word }: Mark, tag: string): boolean {
  const country = word === "uk" ? "GB" : word.toUpperCase();
  return (kind === "folder" || kind === "host") && fullTagOf(tag).endsWith(`-${country}`);
}

export const primaryOf = (tag: string): string => tag.split("-")[0] ?? "";

/** A language tag in its standard spelling, or nothing if the text is none. */
export function tagOf(text: string): string | undefined {
  const tag = text.replaceAll("_", "-").replace(/-uk$/i, "-GB");
  if (!/^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?$/i.test(tag)) return undefined;
  return Intl.getCanonicalLocales(tag)[0];
}

/** With its likeliest script and region, so that `zh`, `zh-CN` and `zh-Hans` are equal. A made-up tag stays as it is. */
export const fullTagOf = (tag: string): string => new Intl.Locale(tag).maximize().toString();

/** A bare number of more than two digits is a year or a product's. */
const NUMBERED = String.raw`v\d{1,3}|[1-9]\d?|v?\d+(?:[._](?:\d+|x))+(?:-[a-z]+[.\d]*)?`;
const OF_A_BOOK = String.raw`(?:\d{4}|\d\d?(?:st|nd|rd|th)|${ORDINALS.join("|")})[-_]edition`;
const VERSION = `(?:version-)?(?:${NUMBERED})|${OF_A_BOOK}|${[...CURRENT_VERSIONS, ...COMING_VERSIONS].join("|")}`;
const IS_VERSION = new RegExp(`^(?:${VERSION})$`);
const HAS_VERSION = new RegExp(`(?:^|/)(?:${VERSION})(?:[/?.]|$)`, "i");

export const isVersion = (word: string): boolean => IS_VERSION.test(word);

export function versionMarksOf(address: string): Mark[] {
  if (!HAS_VERSION.test(address)) return NO_MARKS;
  // A number below a number is a month or a day.
  const isDate = (mark: Mark): boolean => isBareNumber(mark) && /\/\d+$/.test(mark.before);
  return marksOf(address, isVersion).filter(
    (mark) => mark.kind === "host" || (mark.kind === "folder" && !isDate(mark)),
  );
}

/** Such a mark is likelier to count pages, issues or chapters. */
export const isBareNumber = ({ word }: Mark): boolean => /^\d+$/.test(word);

/** As `second-edition` is. An event's years may be named so too. */
export const isOfBook = (version: string): boolean => version.endsWith("edition");

/** A version from its number on, with 2 for `second-edition`. It is empty for one without a number, such as `stable`. */
export function numberIn(version: string): string {
  const ordinal = ORDINALS.findIndex((word) => version.startsWith(word));
  return ordinal === -1 ? version.replace(/^\D+/, "") : String(ordinal + 1);
}

/** Whether the folder above a mark says that it holds releases, products or the like. */
export function isInSeries({ before }: Mark): boolean {
  return SERIES_WORDS.meaningOf(unescaped(before.slice(before.lastIndexOf("/") + 1))) !== undefined;
}

/** Sorts the version that readers should use to the front: one that says so, then the highest number. */
export function compareVersions(a: string, b: string): number {
  const rankOf = (word: string): number =>
    CURRENT_VERSIONS.includes(word)
      ? CURRENT_VERSIONS.indexOf(word) - CURRENT_VERSIONS.length
      : Number(COMING_VERSIONS.includes(word));
  return rankOf(a) - rankOf(b) || numberIn(b).localeCompare(numberIn(a), "en", { numeric: true });
}
