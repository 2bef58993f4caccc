// What a link says of the edition that it leads to.

import { isCommonLanguage, LANGUAGE_NAMES } from "../vocabulary/editions.ts";
import { bareVersion } from "./edition.ts";
import { isVersion, tagOf } from "./marks.ts";

interface WordedLink {
  text: string;
  rel?: string;
}

/** A `link` element has no text, so its `hreflang` is kept as one, after this. */
export const HREFLANG_TEXT = "hreflang ";

export function hreflangOf({ text, rel }: WordedLink): string | undefined {
  return rel?.includes("alternate") && text.startsWith(HREFLANG_TEXT)
    ? text.slice(HREFLANG_TEXT.length)
    : undefined;
}

export interface LanguageOffer {
  tag: string;
  /**
   * How the link names the language: by `hreflang`, by its `name` in that language, by its `code`,
   * or by a `mention`, such as "German" or "Read this in Deutsch", which may as well lead to a course in it.
   */
  by: "hreflang" | "name" | "code" | "mention";
  /** The link's text, if that is a name for the edition. */
  label?: string;
}

/** A longer text is a sentence or a title. */
export const LONGEST_LABEL = 32;
const MOST_WORDS_IN_LABEL = 3;

export function languageOfferOf(link: WordedLink): LanguageOffer | undefined {
  const code = hreflangOf(link);
  if (code !== undefined) {
    const tag = tagOf(code);
    return tag ? { tag, by: "hreflang" } : undefined;
  }
  const { text } = link;
  if (text.length > LONGEST_LABEL) return undefined;
  const words = text.toLowerCase().match(/[\p{L}\p{M}\d]+/gu) ?? [];
  const [first = ""] = words;
  const tag = isCommonLanguage(first) && words.every(({ length }) => length === 2) && tagOf(words.join("-"));
  if (tag) return { tag, by: "code", label: text };

  const named = words.map((word) => LANGUAGE_NAMES.get(word)).find(Boolean);
  if (!named) return undefined;
  if (words.length > MOST_WORDS_IN_LABEL) return { tag: named.language, by: "mention" };
  return { tag: named.language, by: named.isOwn ? "name" : "mention", label: text };
}

/** The version that a link's text names, as "2.7", "Version 2.7" and "Python 2.7 (old)" do. */
export function versionOfferOf({ text }: WordedLink): string | undefined {
  if (text.length > LONGEST_LABEL) return undefined;
  const words = text.toLowerCase().match(/[\p{L}\d][\p{L}\d.-]*/gu) ?? [];
  return words.length <= MOST_WORDS_IN_LABEL ? words.find(isVersion) : undefined;
}

export const isSameVersion = (a: string, b: string): boolean => bareVersion(a) === bareVersion(b);
