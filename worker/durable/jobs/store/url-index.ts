import { fingerprint } from "../../../model/fingerprint.ts";
import type { Entry, Id } from "../../../model/store/entry.ts";
import { isScheduledPage } from "../../../model/store/queues.ts";
import { urlKey } from "../../../model/url/url-key.ts";

const FIRST_SLOTS = 1024;
const FULLEST = 0.75;

const fingerprintOf = (url: string): number => fingerprint(urlKey(url));
const hashIn = (whole: number): number => whole | 0;
/** The bits that the hash leaves over, as a number that is never 0. */
const restOf = (whole: number): number => Math.floor(whole / 2 ** 32) + 1;

/** Finds entries by their URLs, in some 25 bytes each. An index in SQLite would cost a billed row for every URL. */
export class UrlIndex {
  /** An open-addressed table of pairs: a hash, and its id plus 1. */
  #slots = new Int32Array(2 * FIRST_SLOTS);
  /** By id: the rest of a scheduled page's fingerprint, and 0 for any other entry. */
  #scheduled = new Int32Array(FIRST_SLOTS);
  #size = 0;

  /** Takes an entry that has changed, or the one with the next id. */
  put(entry: Entry): void {
    const whole = fingerprintOf(entry.url);
    if (entry.id >= this.#size) {
      if (++this.#size > FULLEST * this.#scheduled.length) this.#grow();
      this.#place(hashIn(whole), entry.id + 1);
    }
    this.#scheduled[entry.id] = isScheduledPage(entry) ? restOf(whole) : 0;
  }

  /** URLs can share a hash, so the caller compares those of what it finds. */
  candidates(url: string): Id[] {
    return this.#idsWith(hashIn(fingerprintOf(url)));
  }

  /** This trusts the whole fingerprint. Two URLs share one in about one of 10,000 crawls of a million URLs. */
  scheduledId(url: string): Id | undefined {
    const whole = fingerprintOf(url);
    return this.#idsWith(hashIn(whole)).find((id) => this.#scheduled[id] === restOf(whole));
  }

  #idsWith(hash: number): Id[] {
    const slots = this.#slots;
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
    const [slots, scheduled] = [this.#slots, this.#scheduled];
    this.#slots = new Int32Array(2 * slots.length);
    for (let at = 0; at < slots.length; at += 2)
      if (slots[at + 1]) this.#place(slots[at] ?? 0, slots[at + 1] ?? 0);
    this.#scheduled = new Int32Array(2 * scheduled.length);
    this.#scheduled.set(scheduled);
  }
}
