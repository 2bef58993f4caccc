import { isCoinage } from "../../../model/rules/spelling/coinages.ts";
import { editsOf } from "../../../model/rules/spelling/edits.ts";
import { MOST_WORDS, type WordGuesses } from "../../../model/rules/spelling/page-words.ts";
import { detached } from "../../../model/text.ts";
import type { Dictionary } from "./dictionary.ts";

/** A shorter word is taken for a slip only if the site itself uses the fix. */
const SHORTEST_LOOKED_UP = 4;

/** What a crawl has noted of a word so far. */
export interface NotedWord {
  isKnown: boolean;
  isName: boolean;
  uses: number;
  guesses?: WordGuesses;
}

/** The words of one language that a crawl has met, so that each is looked up once, and stored a few times at most. */
export class Vocabulary {
  readonly #words = new Map<string, NotedWord>();
  readonly #dictionaries: Dictionary[];
  readonly #ownWords: ReadonlySet<string>;

  constructor(dictionaries: Dictionary[], ownWords: ReadonlySet<string>) {
    this.#dictionaries = dictionaries;
    this.#ownWords = ownWords;
  }

  knows(word: string): boolean {
    return this.note(word)?.isKnown ?? this.#lookUp(word);
  }

  /** Nothing for a new word once there is no more room. */
  note(word: string): NotedWord | undefined {
    let noted = this.#words.get(word);
    if (noted || this.#words.size >= MOST_WORDS) return noted;
    noted = { isKnown: this.#lookUp(word), isName: false, uses: 0 };
    this.#words.set(detached(word), noted);
    return noted;
  }

  guessAt(word: string): WordGuesses {
    const fixes = new Set<string>();
    for (const dictionary of word.length >= SHORTEST_LOOKED_UP ? this.#dictionaries : []) {
      for (const { fix } of editsOf(word, dictionary.letters)) if (dictionary.offers(fix)) fixes.add(fix);
    }
    const isWord = (part: string): boolean =>
      this.#dictionaries.some((dictionary) => dictionary.offers(part));
    return { fixes: [...fixes], isCoined: isCoinage(word, isWord) };
  }

  #lookUp(word: string): boolean {
    return this.#ownWords.has(word) || this.#dictionaries.some((dictionary) => dictionary.knows(word));
  }
}
