import type { Referrer } from "../finding.ts";
import { type LanguageWords, MOST_SLIP_USES, MOST_USES, MOST_WORDS, type WordGuesses } from "./page-words.ts";

/** Each letter is tried at each place of a rare word, and a site may quote thousands of ideographs. */
const MOST_LETTERS = 100;

/** An unknown word that the site has seldom used. */
export interface RareWord extends WordGuesses {
  places: Referrer[];
}

/** A site's words in one language. */
export class SiteWords {
  readonly rare = new Map<string, RareWord>();
  readonly letters = new Set<string>();
  /** What must not be offered as a fix, however often the site uses it. */
  readonly unfit = new Set<string>();
  readonly #uses = new Map<string, number>();
  readonly #names = new Set<string>();

  /** How many different words it has. */
  get size(): number {
    return this.#uses.size;
  }

  usesOf(word: string): number {
    return this.#uses.get(word) ?? 0;
  }

  isName(word: string): boolean {
    return this.#names.has(word);
  }

  add(url: string, { uses, names, unknown, unfit = [] }: LanguageWords): void {
    for (const word of unfit) this.unfit.add(word);
    for (const [word, count] of uses) {
      const before = this.usesOf(word);
      if (before === 0 && this.size >= MOST_WORDS) continue;
      this.#uses.set(word, Math.min(before + count, MOST_USES));
      if (before === 0) this.#learnLetters(word);
      if (before + count > MOST_SLIP_USES) this.rare.delete(word);
    }
    for (const name of names) {
      if (this.#names.size < MOST_WORDS) this.#names.add(name);
      this.rare.delete(name);
    }
    for (const { word, fixes, isCoined, forbidden, line, text } of unknown) {
      const count = this.usesOf(word);
      if (count === 0 || count > MOST_SLIP_USES || this.isName(word)) continue;
      const rare = this.rare.get(word) ?? { fixes, isCoined, forbidden, places: [] };
      rare.places.push({ url, line, text });
      this.rare.set(word, rare);
      for (const fix of fixes) this.#learnLetters(fix);
    }
  }

  #learnLetters(word: string): void {
    for (const letter of word) if (this.letters.size < MOST_LETTERS) this.letters.add(letter);
  }
}
