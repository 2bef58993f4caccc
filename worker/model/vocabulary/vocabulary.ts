// Words are the weakest evidence about a page, and are asked last. Each file beside this one lists those of
// one subject, by meaning and language. A new language is a tag in LANGUAGES, and a line under each meaning.

import { Beginnings } from "../beginnings.ts";
import { segmentsOf, UNSPACED } from "../segments.ts";

export const LANGUAGES = [
  "en",
  "es",
  "de",
  "ja",
  "fr",
  "pt",
  "ru",
  "it",
  "nl",
  "pl",
  "tr",
  "zh",
  "ko",
] as const;

/** Of these, only the words of error pages and of pagers are known. */
type FurtherLanguage =
  | "id"
  | "vi"
  | "fa"
  | "ar"
  | "cs"
  | "sk"
  | "uk"
  | "hu"
  | "sv"
  | "da"
  | "nb"
  | "fi"
  | "ro"
  | "el"
  | "he"
  | "th"
  | "hi"
  | "bg"
  | "hr";

/** The terms for one meaning, with commas between them. A term is a word or a few, as its language writes it. */
export type Terms = Partial<Record<(typeof LANGUAGES)[number] | FurtherLanguage, string>>;

const MOST_WORDS_IN_TERM = 5;
/** In a script that has spaces, shorter parts would be found by chance, as `den` is in `banden`. */
const SHORTEST_PART = 3;
const SHORTEST_LAST_PART = 4;
const SHORTEST_INNER_PART = 5;
const LONGEST_COMPOUND = 24;
const BEGINNING_SLOTS = 2 ** 16;

/** Korean has spaces, but runs its particles into its words. */
const RUN_TOGETHER = new RegExp(`${UNSPACED.source}|\\p{sc=Hangul}`, "u");
const ASCII = /^[ -~]*$/;
const WITHOUT_MARK: Record<string, string> = { ł: "l", ı: "i", ß: "ss" };

/** Finds terms in a text or a part of an address, whatever their case, accents and separators. */
export class Vocabulary<Meaning extends string> {
  readonly #table: () => Record<Meaning, Terms>;
  #index: Map<string, Meaning> | undefined;
  /** Those of the terms. Most words are given up after a few letters. */
  #beginnings: Beginnings | undefined;

  /** The table is read when it is first needed. A term has one meaning in it: if it is listed twice, the first holds. */
  constructor(table: () => Record<Meaning, Terms>) {
    this.#table = table;
  }

  get #meanings(): Map<string, Meaning> {
    this.#index ??= indexOf(this.#table());
    return this.#index;
  }

  /** The meaning of a text that is one term and nothing else, such as a folder's name. */
  meaningOf(text: string): Meaning | undefined {
    return /\d/.test(text) ? undefined : this.#meanings.get(plainWords(text).join(""));
  }

  /** The meaning of each term, in order, and `undefined` for each other word. Numbers are passed over. */
  *meaningsIn(text: string): Generator<Meaning | undefined> {
    const words = plainWords(text);
    while (words.length > 0) {
      const term = words.splice(0, this.#lengthOfFirstTerm(words)).join("");
      const parts = this.#partsOf(term);
      if (parts) yield* parts;
      else yield undefined;
    }
  }

  /** Whether a name has a term of this meaning among its words. A long term may be run into others, as in `txtemail`. */
  mentions(name: string, meaning: Meaning, shortest = SHORTEST_INNER_PART): boolean {
    if ([...this.meaningsIn(name)].includes(meaning)) return true;
    const joined = plainWords(name).join("");
    return [...this.#meanings].some(
      ([term, its]) => its === meaning && term.length >= shortest && joined.includes(term),
    );
  }

  #reachIn(text: string): number {
    if (!this.#beginnings) {
      this.#beginnings = new Beginnings(BEGINNING_SLOTS);
      for (const term of this.#meanings.keys()) this.#beginnings.add(term);
    }
    return this.#beginnings.reachIn(text);
  }

  #lengthOfFirstTerm(words: string[]): number {
    let length = 1;
    let joined = words[0] ?? "";
    for (let at = 1; at < Math.min(words.length, MOST_WORDS_IN_TERM); at++) {
      if (this.#reachIn(joined) < joined.length) break;
      joined += words[at];
      if (this.#meanings.has(joined)) length = at + 1;
    }
    return length;
  }

  /** Reads a word that is one term, or is wholly made of terms, as `deletepost` and `カートに追加` are. */
  #partsOf(word: string): Meaning[] | undefined {
    const reach = this.#reachIn(word);
    const whole = reach === word.length ? this.#meanings.get(word) : undefined;
    if (whole || word.length > LONGEST_COMPOUND) return whole && [whole];
    const [shortest, shortestLast] = RUN_TOGETHER.test(word) ? [1, 1] : [SHORTEST_PART, SHORTEST_LAST_PART];
    for (let end = Math.min(reach, word.length - shortestLast); end >= shortest; end--) {
      const first = this.#meanings.get(word.slice(0, end));
      const rest = first && this.#partsOf(word.slice(end));
      if (first && rest) return [first, ...rest];
    }
    return undefined;
  }
}

export type MeaningOf<Words> = Words extends Vocabulary<infer Meaning> ? Meaning : never;

/** Puts spaces between the words of Chinese and Japanese, so that terms are found among words that are not known. */
export function withSpaces(sentence: string): string {
  if (!RUN_TOGETHER.test(sentence)) return sentence;
  return Array.from(segmentsOf(sentence), ({ segment }) => segment).join(" ");
}

function indexOf<Meaning extends string>(table: Record<Meaning, Terms>): Map<string, Meaning> {
  const index = new Map<string, Meaning>();
  for (const [meaning, terms] of Object.entries<Terms>(table).reverse()) {
    // An address writes German's umlauts in two ways.
    const written = [...Object.values(terms), terms.de?.replace(/[äöü]/g, "$&e")].join();
    for (const term of folded(written)
      .replace(/[^\p{L}\p{M},]+/gu, "")
      .split(","))
      index.set(term, meaning as Meaning);
  }
  index.delete("");
  return index;
}

/** In lower case and without accents. A capital after a small letter begins a word. */
function plainWords(text: string): string[] {
  if (ASCII.test(text)) {
    const spaced = text.replace(/([a-z])(?=[A-Z])/g, "$1 ");
    return spaced.toLowerCase().match(/[a-z]+/g) ?? [];
  }
  // In Thai and Hindi, most vowels are marks.
  return folded(text.replace(/(\p{Ll})(?=\p{Lu})/gu, "$1 ")).match(/\p{L}[\p{L}\p{M}]*/gu) ?? [];
}

function folded(text: string): string {
  return text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u064b-\u065f]/g, "")
    .replace(/[łıß]/g, (letter) => WITHOUT_MARK[letter] ?? letter)
    .normalize("NFC");
}
