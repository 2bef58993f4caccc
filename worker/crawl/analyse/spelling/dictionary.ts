import { type Affixes, readAffixes } from "./affixes.ts";

const SHORTEST_PART = 3;

/**
 * A Hunspell dictionary, without regard to case. It holds only the stems, and takes the affixes off a word
 * to look it up, since all the forms of a language would take many times the memory.
 */
export class Dictionary {
  readonly #affixes: Affixes;
  /** Each stem's flags. Stems with the same flags share one list. */
  readonly #stems = new Map<string, string[]>();
  /** The stems that are only ever capitalised. */
  readonly #names = new Map<string, string[]>();
  readonly #hasTwoSuffixes: boolean;

  /** Takes the text of an .aff file, and of the .dic files that go with it. */
  constructor(affixes: string, ...lists: string[]) {
    this.#affixes = readAffixes(affixes);
    this.#hasTwoSuffixes = [...this.#affixes.suffixes.values()].flat().some(({ next }) => next.length > 0);
    const shared = new Map<string, string[]>();
    for (const list of lists) {
      for (const [, written = "", flagText = ""] of list.matchAll(/^([^\s/]+)(?:\/(\S*))?/gm)) {
        const stem = written.toLowerCase();
        const flags = shared.get(flagText) ?? this.#affixes.flagsOf(flagText);
        shared.set(flagText, flags);
        const stems = stem === written ? this.#stems : this.#names;
        const before = stems.get(stem) ?? flags;
        stems.set(stem, before === flags ? flags : [...before, ...flags]);
      }
    }
  }

  get letters(): string[] {
    return this.#affixes.letters;
  }

  /** Whether a lower-case word is right, be it as a name or as a compound. */
  knows(word: string): boolean {
    const isForm = (part: string): boolean => this.offers(part) || this.#isForm(part, this.#names);
    if (isForm(word)) return true;
    for (let at = SHORTEST_PART; this.#affixes.hasCompounds && at <= word.length - SHORTEST_PART; at++)
      if (isForm(word.slice(at)) && isForm(word.slice(0, at))) return true;
    return false;
  }

  /** Whether it is an ordinary word, which may be offered as a fix. */
  offers(word: string): boolean {
    return this.#isForm(word, this.#stems);
  }

  #isForm(word: string, stems: Map<string, string[]>): boolean {
    if (stems.has(word) || this.#hasSuffix(word, stems)) return true;
    for (let length = 0; length < word.length; length++) {
      const prefixes = this.#affixes.prefixes.get(word.slice(0, length));
      if (!prefixes) break;
      for (const { flag, strip, condition } of prefixes) {
        const stem = strip + word.slice(length);
        if (!condition.test(stem)) continue;
        if (stems.get(stem)?.includes(flag) || this.#hasSuffix(stem, stems, flag)) return true;
      }
    }
    return false;
  }

  /** `prefix` and `outer` are the flags of a prefix and a suffix that were already taken off. */
  #hasSuffix(word: string, stems: Map<string, string[]>, prefix?: string, outer?: string): boolean {
    for (let at = word.length; at > 0; at--) {
      const suffixes = this.#affixes.suffixes.get(word.slice(at));
      if (!suffixes) break;
      for (const { flag, strip, condition, next } of suffixes) {
        if (outer && !next.includes(outer)) continue;
        const stem = word.slice(0, at) + strip;
        const flags = stems.get(stem);
        const takesPrefix = !prefix || flags?.includes(prefix) || next.includes(prefix);
        if (flags?.includes(flag) && takesPrefix && condition.test(stem)) return true;
        if (outer || !this.#hasTwoSuffixes || !condition.test(stem)) continue;
        if (this.#hasSuffix(stem, stems, prefix, flag)) return true;
      }
    }
    return false;
  }
}
