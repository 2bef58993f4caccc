import { fingerprint } from "../../fingerprint.ts";
import { SKETCH_LENGTH, similarity } from "./sketch.ts";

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
}
