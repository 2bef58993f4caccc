let segmenter: Intl.Segmenter | undefined;

/** A text's words and what stands between them, also in the scripts that have no spaces. */
export function segmentsOf(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter("und", { granularity: "word" });
  return segmenter.segment(text);
}

/** The scripts that put no spaces between words. */
export const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
export const FIRST_UNSPACED = 0xe00;

/** Their main blocks and Tibetan, for a loop in which a pattern is too slow. */
export function isUnspaced(code: number): boolean {
  if (code >= 0x3040) return code <= 0x9fff;
  return code >= 0x1780 ? code <= 0x17ff : code >= FIRST_UNSPACED && code <= 0x109f;
}

/** Segmenting all of a page would take longer than the rest of its reading. */
const SAMPLE_LENGTH = 300;
/** A few such characters in a longer text are not worth loading the segmenter's dictionaries for. */
const FEW = { characters: 100, share: 0.1, perWord: 2 };

/** Counts the words in a text's unspaced runs: exactly in the first of them, and at the same rate in the rest. */
export class UnspacedWords {
  readonly #sample: string[] = [];
  #sampled = 0;
  #length = 0;

  add(text: string, start: number, end: number): void {
    this.#length += end - start;
    const taken = Math.min(end - start, SAMPLE_LENGTH - this.#sampled);
    if (taken > 0) this.#sample.push(text.slice(start, start + taken));
    this.#sampled += taken;
  }

  /** `textLength` is that of the whole text. */
  count(textLength: number): number {
    if (this.#length < Math.min(FEW.characters, FEW.share * textLength))
      return Math.ceil(this.#length / FEW.perWord);
    let words = 0;
    for (const { isWordLike } of segmentsOf(this.#sample.join(" "))) if (isWordLike) words++;
    return Math.round((words * this.#length) / this.#sampled);
  }
}
