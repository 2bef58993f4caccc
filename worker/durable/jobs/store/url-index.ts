import { fingerprint } from "../../../model/fingerprint.ts";
import type { Id } from "../../../model/store/entry.ts";
import { urlKey } from "../../../model/url/url-key.ts";

const FIRST_SLOTS = 1024;
const FULLEST = 0.75;

const hashOf = (url: string): number => fingerprint(urlKey(url)) | 0;

/**
 * Finds entries by their URLs, in some 15 bytes each. An index in SQLite would cost a billed row for every URL.
 * It holds only hashes, so the caller compares the URLs of what it finds.
 */
export class UrlIndex {
  /** An open-addressed table of pairs: a hash, and its id plus 1. */
  #slots = new Int32Array(2 * FIRST_SLOTS);
  #size = 0;

  add(url: string, id: Id): void {
    if (++this.#size > (FULLEST * this.#slots.length) / 2) this.#grow();
    this.#place(hashOf(url), id + 1);
  }

  candidates(url: string): Id[] {
    const [slots, hash] = [this.#slots, hashOf(url)];
    const ids: Id[] = [];
    for (let at = this.#wrapped(2 * hash); slots[at + 1]; at = this.#wrapped(at + 2))
      if (slots[at] === hash) ids.push((slots[at + 1] ?? 0) - 1);
    return ids;
  }

  #wrapped(at: number): number {
    return at & (this.#slots.length - 1);
  }

  #place(hash: number, value: number): void {
    let at = this.#wrapped(2 * hash);
    while (this.#slots[at + 1]) at = this.#wrapped(at + 2);
    this.#slots.set([hash, value], at);
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length);
    for (let at = 0; at < old.length; at += 2) if (old[at + 1]) this.#place(old[at] ?? 0, old[at + 1] ?? 0);
  }
}
