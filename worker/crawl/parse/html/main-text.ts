import { segmentsOf } from "../../../model/segments.ts";
import type { Content } from "../../../model/store/entry.ts";
import { addPair, emptyBins, sketchOf } from "../../../model/store/pages/sketch.ts";
import { wordsIn } from "../../../model/text.ts";

const FNV_PRIME = 16_777_619;
const NO_BREAK_SPACE = 0xa0;
/** Hashes and sketches take each character of Chinese and Japanese for a word. */
const FIRST_IDEOGRAPH = 0x3040;
const LAST_IDEOGRAPH = 0x9fff;
/** These scripts put no spaces between words. Thai comes first in Unicode. */
const UNSPACED =
  /[\p{sc=Thai}\p{sc=Lao}\p{sc=Tibetan}\p{sc=Myanmar}\p{sc=Khmer}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const FIRST_UNSPACED = 0xe00;
/** On Node 20, each segment costs time in proportion to the length of its whole text. */
const SEGMENTED_AT_ONCE = 1000;

/** These tags may stand in the middle of a word. Any other separates words. */
export const INLINE_TAGS: ReadonlySet<string> = new Set(
  wordsIn(`a abbr b bdi bdo big cite code data del dfn em font i ins kbd mark nobr q s samp small span
    strike strong sub sup time tt u var wbr`),
);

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
  #isSegmented = false;

  add(html: string, start: number, end: number): void {
    // This loop sees every character of a site, so it works on locals.
    let word = this.#word;
    let isWord = this.#isWord;
    let spaces = 0;
    let mayBeUnspaced = false;
    const wordsBefore = this.#words;
    for (let at = start; at < end; at++) {
      const code = html.charCodeAt(at);
      if (code <= 0x20 || code === NO_BREAK_SPACE) spaces++;
      else {
        word = Math.imul(word ^ code, FNV_PRIME);
        isWord ||= isLetterOrDigit(code);
        if (code < FIRST_UNSPACED) continue;
        mayBeUnspaced = true;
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
    if (mayBeUnspaced) this.#recount(html.slice(start, end), wordsBefore);
  }

  /** Counts the text that was just added by a dictionary, if spaces do not show where its words end. */
  #recount(text: string, wordsBefore: number): void {
    if (!UNSPACED.test(text)) return;
    this.#isSegmented = true;
    // The word under way is counted when it ends.
    this.#words = wordsBefore - Number(this.#isWord);
    for (let at = 0; at < text.length; at += SEGMENTED_AT_ONCE) {
      for (const { isWordLike } of segmentsOf(text.slice(at, at + SEGMENTED_AT_ONCE)))
        if (isWordLike) this.#words++;
    }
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
      words: this.#words,
      sketch: sketchOf(this.#bins),
      ...(this.#isSegmented && { segmented: true }),
    };
  }
}

/** Near enough for counting words: past ASCII, only the block of dashes, quotes and arrows is left out. */
function isLetterOrDigit(code: number): boolean {
  if (code > 0x7f) return code >= 0xc0 && (code < 0x2000 || code >= FIRST_IDEOGRAPH);
  const lower = code | 0x20;
  return (lower >= 0x61 && lower <= 0x7a) || (code >= 0x30 && code <= 0x39);
}
