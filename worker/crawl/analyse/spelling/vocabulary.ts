import { isCoinage } from "../../../model/rules/spelling/coinages.ts";
import { editsOf } from "../../../model/rules/spelling/edits.ts";
import { MOST_WORDS, type WordGuesses } from "../../../model/rules/spelling/page-words.ts";
import { detached } from "../../../model/text.ts";
import { CommonWords } from "./common-words.ts";
import { best, type Dictionary, type Standing } from "./dictionary.ts";
import type { Word } from "./words.ts";

/** A shorter word is taken for a slip only if the site itself uses the fix. */
const SHORTEST_LOOKED_UP = 4;

/** What a crawl has noted of a word so far. */
export interface NotedWord {
  standing: Standing;
  isName: boolean;
  uses: number;
  guesses?: WordGuesses;
}

export const isKnown = (standing: Standing): boolean => standing === "right" || standing === "unsuggested";

/** The words of one language that a crawl has met, so that each is looked up once, and stored a few times at most. */
export class Vocabulary {
  readonly common = new CommonWords();
  readonly #words = new Map<string, NotedWord>();
  readonly #dictionaries: Dictionary[];
  readonly #ownWords: ReadonlySet<string>;

  constructor(dictionaries: Dictionary[], ownWords: ReadonlySet<string>) {
    this.#dictionaries = dictionaries;
    this.#ownWords = ownWords;
  }

  /** Without noting it. */
  knows(word: string): boolean {
    return isKnown(this.#lookUp(word));
  }

  forbids({ written, lower }: Word): boolean {
    return this.#dictionaries.some((dictionary) => dictionary.forbids(lower, written !== lower));
  }

  /** Nothing for a new word once there is no more room. */
  note(word: string): NotedWord | undefined {
    let noted = this.#words.get(word);
    if (noted || this.#words.size >= MOST_WORDS) return noted;
    noted = { standing: this.#lookUp(word), isName: false, uses: 0 };
    this.#words.set(detached(word), noted);
    return noted;
  }

  /** A forbidden word may have a capital, and so may its fix. */
  guessAt(word: string, isForbidden: boolean): WordGuesses {
    const fixes = new Set<string>();
    for (const dictionary of word.length >= SHORTEST_LOOKED_UP ? this.#dictionaries : []) {
      for (const { fix } of editsOf(word, dictionary.letters)) {
        const isOffered = isForbidden ? dictionary.simpleStandingOf(fix) === "right" : dictionary.offers(fix);
        if (isOffered && this.#lookUp(fix) === "right") fixes.add(fix);
      }
    }
    const isWord = (part: string): boolean =>
      this.#dictionaries.some((dictionary) => dictionary.offers(part));
    return { fixes: [...fixes], isCoined: isCoinage(word, isWord) };
  }

  /** If one dictionary would not offer a word, none does. */
  #lookUp(word: string): Standing {
    const standings = this.#dictionaries.map((dictionary) => dictionary.standingOf(word));
    if (standings.includes("unsuggested")) return "unsuggested";
    return this.#ownWords.has(word) ? "right" : best(...standings);
  }
}
