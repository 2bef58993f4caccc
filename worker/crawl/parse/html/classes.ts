import { hashedWith, type Names, packHashes, shortHash } from "../../../model/selector-names.ts";
import type { ValueReader } from "../tags.ts";

/** A page with more counts as one that may have any. */
const MOST_CLASSES = 2000;

const SLOTS = 256;
const [SPACE, AMPERSAND] = [0x20, 0x26];
const DOT = hashedWith(0, 0x2e);

/** Gathers the classes that a page uses. Most tags have one, so no string is made of any. */
export class ClassScan implements ValueReader {
  readonly #hashes = new Set<number>();
  /** A page repeats a few classes thousands of times, and a slot is quicker to ask than the set. */
  readonly #recent = new Int32Array(SLOTS);

  readValue(source: string, start: number, end: number, isDecoded: boolean): boolean {
    let hash = DOT;
    for (let at = start; at < end; at++) {
      const character = source.charCodeAt(at);
      if (character === AMPERSAND && !isDecoded) return false;
      if (character <= SPACE) this.#add(hash);
      hash = character <= SPACE ? DOT : hashedWith(hash, character);
    }
    this.#add(hash);
    return true;
  }

  names(): Names | undefined {
    return this.#hashes.size > MOST_CLASSES ? undefined : packHashes(this.#hashes);
  }

  #add(hash: number): void {
    const slot = (hash >>> 16) % SLOTS;
    if (hash === DOT || this.#recent[slot] === hash) return;
    this.#recent[slot] = hash;
    this.#hashes.add(shortHash(hash));
  }
}
