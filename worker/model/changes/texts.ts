// How alike two pages' texts are, by their sketches.

/** A sketch has this many bins, and each has one of as many values. So unrelated texts agree in about one bin. */
const BINS = 64;
const BAND_LENGTH = 2;

const isEmpty = (sketch: string, at: number): boolean => sketch[at] === " ";
const slotOf = (sketch: string, at: number): number => at * BINS + (sketch.charCodeAt(at) % BINS);

/** Keys, of which a text keeps some through most edits. */
export function bandsOf(sketch = ""): string[] {
  const bands: string[] = [];
  for (let at = 0; at < Math.min(sketch.length, BINS); at += BAND_LENGTH) {
    const band = sketch.slice(at, at + BAND_LENGTH);
    if (band.trim()) bands.push(`#${at} ${band}`);
  }
  return bands;
}

/** Compares sketches by what sets their texts apart: the phrases that many of a site's pages have count for less. */
export class SiteTexts {
  readonly #counts = new Int32Array(BINS * BINS);
  #total = 0;

  add(sketch: string): void {
    this.#total++;
    for (let at = 0; at < BINS; at++) {
      const slot = slotOf(sketch, at);
      if (!isEmpty(sketch, at)) this.#counts[slot] = (this.#counts[slot] ?? 0) + 1;
    }
  }

  /** From 0 to 1. */
  likeness(a: string, b: string): number {
    let [used, equal] = [0, 0];
    for (let at = 0; at < BINS; at++) {
      const weight = Math.max(this.#weightAt(a, at), this.#weightAt(b, at));
      used += weight;
      if (a[at] === b[at]) equal += weight;
    }
    return used && Math.max(0, (equal / used - 1 / BINS) / (1 - 1 / BINS));
  }

  /** A value counts in full if a page and its successor have it, and twice as many others as chance would give. */
  #weightAt(sketch: string, at: number): number {
    if (isEmpty(sketch, at)) return 0;
    const usual = 2 + (2 * this.#total) / BINS;
    return Math.min(1, usual / (this.#counts[slotOf(sketch, at)] ?? 0)) ** 2;
  }
}
