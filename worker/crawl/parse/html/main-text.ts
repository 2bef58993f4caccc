import { FNV_PRIME } from "../../../model/fingerprint.ts";
import { FIRST_UNSPACED, isUnspaced, UnspacedWords } from "../../../model/segments.ts";
import type { Content } from "../../../model/store/entry.ts";
import { addPair, emptyBins, sketchOf } from "../../../model/store/pages/sketch.ts";
import { wordsIn } from "../../../model/text.ts";
import { trait } from "../names.ts";

const NO_BREAK_SPACE = 0xa0;
/** Hashes and sketches take each character of Chinese and Japanese for a word. */
const FIRST_IDEOGRAPH = 0x3040;
const LAST_IDEOGRAPH = 0x9fff;
/** Commas and brackets as wide as an ideograph begin here. */
const FIRST_WIDE_FORM = 0xff00;

/** These tags may stand in the middle of a word. Any other separates words. */
export const INLINE_TAGS: ReadonlySet<string> = new Set(
  wordsIn(`a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q s samp small span
    strike strong sub sup time tt u var wbr`),
);
export const INLINE = trait(INLINE_TAGS);

/** Measures a page's main text as it goes by, and keeps none of it. */
export class MainText {
  #hash = 0;
  #length = 0;
  #words = 0;
  readonly #bins = emptyBins();
  /** The hashes of the word under way and of the one before it. */
  #word = 0;
  #previous = 0;
  /** The word under way is more than punctuation. */
  #isWord = false;
  #unspaced: UnspacedWords | undefined;

  add(html: string, start: number, end: number): void {
    // This loop sees every character of a site, so it works on locals.
    let word = this.#word;
    let isWord = this.#isWord;
    let spaces = 0;
    let hasUnspaced = false;
    const wordsBefore = this.#words;
    for (let at = start; at < end; at++) {
      const code = html.charCodeAt(at);
      if (code <= 0x20 || code === NO_BREAK_SPACE) spaces++;
      else {
        word = Math.imul(word ^ code, FNV_PRIME);
        isWord ||= isLetterOrDigit(code);
        if (code < FIRST_UNSPACED) continue;
        hasUnspaced ||= isUnspaced(code);
        if (code < FIRST_IDEOGRAPH || code > LAST_IDEOGRAPH) continue;
      }
      if (word === 0) continue;
      this.#count(word, isWord);
      word = 0;
      isWord = false;
    }
    this.#word = word;
    this.#isWord = isWord;
    this.#length += end - start - spaces;
    if (hasUnspaced) this.#recount(html, start, end, wordsBefore);
  }

  /** Counts the text that was just added again, since spaces do not show where all its words end. */
  #recount(html: string, start: number, end: number, wordsBefore: number): void {
    let [spacedWords, isInWord] = [0, false];
    for (let at = start; at < end; at++) {
      const code = html.charCodeAt(at);
      if (isUnspaced(code)) {
        const from = at;
        while (at + 1 < end && isUnspaced(html.charCodeAt(at + 1))) at++;
        this.#unspaced ??= new UnspacedWords();
        this.#unspaced.add(html, from, at + 1);
        isInWord = false;
      } else if (code <= 0x20 || code === NO_BREAK_SPACE) isInWord = false;
      else if (!isInWord && code < FIRST_WIDE_FORM && isLetterOrDigit(code)) {
        spacedWords++;
        isInWord = true;
      }
    }
    // The word under way is counted when it ends.
    this.#words = wordsBefore + spacedWords - Number(this.#isWord);
  }

  endWord(): void {
    if (this.#word === 0) return;
    this.#count(this.#word, this.#isWord);
    this.#word = 0;
    this.#isWord = false;
  }

  #count(word: number, isWord: boolean): void {
    this.#hash = Math.imul(this.#hash ^ (this.#hash >>> 15) ^ word, FNV_PRIME);
    if (!isWord) return;
    this.#words++;
    addPair(this.#bins, this.#previous, word);
    this.#previous = word;
  }

  measures(): Required<Pick<Content, "textHash" | "textLength" | "words" | "sketch">> &
    Pick<Content, "segmented"> {
    this.endWord();
    return {
      textHash: this.#hash >>> 0,
      textLength: this.#length,
      words: this.#words + (this.#unspaced?.count(this.#length) ?? 0),
      sketch: sketchOf(this.#bins),
      ...(this.#unspaced && { segmented: true }),
    };
  }
}

/** Near enough for counting words: past ASCII, only the block of dashes, quotes and arrows is left out. */
function isLetterOrDigit(code: number): boolean {
  if (code > 0x7f) return code >= 0xc0 && (code < 0x2000 || code >= FIRST_IDEOGRAPH);
  const lower = code | 0x20;
  return (lower >= 0x61 && lower <= 0x7a) || (code >= 0x30 && code <= 0x39);
}
