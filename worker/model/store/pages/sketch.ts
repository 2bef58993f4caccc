import { fingerprint } from "../../fingerprint.ts";

// A sketch stands for a text in 64 characters, and two sketches tell roughly how alike their texts are.
// It is a one-permutation MinHash: each pair of neighbouring words is hashed into one of 64 bins, and each
// bin keeps six bits of the least hash that fell into it.

const SKETCH_LENGTH = 64;
const EMPTY = " ".charCodeAt(0);
const FIRST_CHARACTER = "0".charCodeAt(0);
/** A hash in a bin has 26 bits, so each is less than this. */
const NO_HASH = 2 ** 26;

export function emptyBins(): number[] {
  return new Array(SKETCH_LENGTH).fill(NO_HASH);
}

/** Takes the hashes of two neighbouring words. */
export function addPair(bins: number[], first: number, second: number): void {
  let hash = Math.imul(first, 0x9e3779b1) ^ second;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  const bin = hash >>> 26;
  const value = (hash ^ (hash >>> 16)) & (NO_HASH - 1);
  if (value < (bins[bin] ?? 0)) bins[bin] = value;
}

export function sketchOf(bins: number[]): string {
  const codes = bins.map((least) => (least === NO_HASH ? EMPTY : FIRST_CHARACTER + (least & 63)));
  return String.fromCharCode(...codes);
}

/** The share of their word pairs that two texts have in common, from 0 to 1, give or take about 0.06. */
export function similarity(a: string, b: string): number {
  let used = 0;
  let equal = 0;
  for (let at = 0; at < SKETCH_LENGTH; at++) {
    const code = a.charCodeAt(at);
    const isEqual = code === b.charCodeAt(at);
    if (isEqual && code === EMPTY) continue;
    used++;
    if (isEqual) equal++;
  }
  return used === 0 ? 1 : equal / used;
}

const LEAST_SIMILARITY = 0.88;
/** Two sketches that are this alike nearly always agree in some whole band. */
const BAND_LENGTH = 6;
/** The table is this many times the number of texts, so that few bands are pushed out by unrelated ones. */
const SLOTS_PER_TEXT = 32;

/**
 * Finds texts that are nearly the same, in linear time. A text is compared only with the latest one that had
 * each band of its sketch, so it costs ten comparisons at most, however many texts are alike.
 */
export class SimilarTexts {
  /** By the hash of a band: the id of the latest text that had it, or -1. */
  readonly #latest: Int32Array;
  readonly #texts = new Map<number, { sketch: string; group: string | undefined }>();
  readonly #firsts = new Map<number, number>();
  readonly #similar = new Map<number, number>();

  constructor(mostTexts: number) {
    this.#latest = new Int32Array(SLOTS_PER_TEXT * mostTexts).fill(-1);
  }

  /** Only texts of one `group` are compared. */
  add(id: number, sketch: string, group?: string): void {
    for (let at = 0; at + BAND_LENGTH <= SKETCH_LENGTH; at += BAND_LENGTH) {
      const slot = fingerprint(`${group} ${at} ${sketch.slice(at, at + BAND_LENGTH)}`) % this.#latest.length;
      const otherId = this.#latest[slot] ?? -1;
      const other = this.#texts.get(otherId);
      this.#latest[slot] = id;
      if (!other || other.group !== group || similarity(sketch, other.sketch) < LEAST_SIMILARITY) continue;
      if (!this.#similar.has(id)) this.#similar.set(id, otherId);
      if (!this.#similar.has(otherId)) this.#similar.set(otherId, id);
    }
    this.#texts.set(id, { sketch, group });
  }

  similarTo(id: number): number | undefined {
    return this.#similar.get(id);
  }

  /** The earliest of the texts that lead from one to the next like it. They all give the same. */
  firstLike(id: number): number {
    const chain: number[] = [];
    let first = id;
    for (let next = this.#earlier(first); next < first; next = this.#earlier(first)) {
      chain.push(first);
      first = next;
    }
    for (const each of chain) this.#firsts.set(each, first);
    return first;
  }

  #earlier(id: number): number {
    return this.#firsts.get(id) ?? this.#similar.get(id) ?? id;
  }
}
