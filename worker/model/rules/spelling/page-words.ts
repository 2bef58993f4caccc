import type { Place } from "../../store/facts.ts";

/** The name of the artifact that holds a page's `PageWords`, as JSON. */
export const PAGE_WORDS = "words";

/** A word's uses are counted up to this. So what a crawl keeps grows with its vocabulary, not with its pages. */
export const MOST_USES = 50;
/** An unknown word that is used more often than this is a name, and its further places are not kept. */
export const MOST_SLIP_USES = 6;
/** How many different words of one language are counted. */
export const MOST_WORDS = 80_000;

/** What a dictionary can say of a word that it does not know. */
export interface WordGuesses {
  /** Its words that lie one edit away. */
  fixes: string[];
  /** The word can be made of its words. */
  isCoined: boolean;
  /** The word as it is written, if the dictionary lists it as a mistake. */
  forbidden?: string;
}

/** One use of a word that no dictionary knows. Its text is the word with a few of its neighbours. */
export interface UnknownWord extends Place, WordGuesses {
  word: string;
}

/** What a page adds to the site's words in one language. All are in lower case. */
export interface LanguageWords {
  uses: [word: string, count: number][];
  /** Unknown words that it has in code, or with a capital. */
  names: string[];
  unknown: UnknownWord[];
  /** Words that it is the first to use, and that a dictionary rules out as fixes. */
  unfit?: string[];
}

export interface PageWords {
  /** By the first part of a language's tag, such as `en`. */
  checked?: Record<string, LanguageWords>;
  /** The page's own language, if that has no dictionary. It is empty if the page names none and is not English. */
  unchecked?: string[];
  /** The other languages without a dictionary in which it has a passage. */
  quoted?: string[];
  /** It has words for which there was no room. */
  overflows?: true;
}
