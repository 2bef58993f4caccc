// Comparing everything that is lost with every page would take quadratic time. So each lost thing is looked up
// by its rarest keys, and only the few pages that share most with it are compared. The index is of what is lost,
// and the pages stream past it, so the memory does not grow with the site.

import { fingerprint } from "../fingerprint.ts";
import { append } from "../lists.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import type { WeightOf } from "./words.ts";

/** Keys are counted by their hashes. Two that share a slot only seem a little commoner. */
const SLOTS = 2 ** 20;
/** A lost thing's keys are used from the rarest on, until this many pages have them in all. */
const MOST_MET = 1500;
const LENGTH = 24;
/** A word is weighed in every comparison that it takes part in. */
const MOST_REMEMBERED = 10_000;

/** Things that are known by their numbers, from 0. One that has no keys takes no part. */
export interface Keyed {
  count: number;
  keysOf(number: number): Set<string>;
}

/** How common each key is among the pages. */
export interface Rarities {
  countOf(key: string): number;
  weightOf: WeightOf;
}

/** For each lost thing, the pages that share most with it. */
export class Shortlists {
  readonly #count: number;
  readonly #pages: Int32Array;
  readonly #scores: Float32Array;
  /** By lost thing: the place of its weakest page, which the next better one takes. */
  readonly #weakest: Int32Array;

  constructor(count: number) {
    this.#count = count;
    this.#pages = new Int32Array(count * LENGTH);
    this.#scores = new Float32Array(count * LENGTH);
    this.#weakest = Int32Array.from({ length: count }, (_, lost) => lost * LENGTH);
  }

  offer(lost: number, page: number, score: number): void {
    const place = this.#weakest[lost] ?? 0;
    if (Math.fround(score) <= (this.#scores[place] ?? 0)) return;
    this.#pages[place] = page;
    this.#scores[place] = score;
    let weakest = lost * LENGTH;
    for (let at = weakest + 1; at < (lost + 1) * LENGTH; at++)
      if ((this.#scores[at] ?? 0) <= (this.#scores[weakest] ?? 0)) weakest = at;
    this.#weakest[lost] = weakest;
  }

  /** Each page that is on a list, in order, with the lost things whose lists those are. */
  *byPage(): Generator<[page: number, lost: number[]]> {
    const pairs = Float64Array.from(this.#pages, (page, place) =>
      this.#scores[place] ? page * this.#count + Math.floor(place / LENGTH) : Infinity,
    );
    const lost: number[] = [];
    let current = 0;
    for (const pair of pairs.sort()) {
      const page = Math.floor(pair / this.#count);
      if (page !== current && lost.length > 0) yield [current, lost.splice(0)];
      if (pair === Infinity) return;
      current = page;
      if (lost.at(-1) !== pair % this.#count) lost.push(pair % this.#count);
    }
    if (lost.length > 0) yield [current, lost];
  }
}

const slotOf = (key: string): number => fingerprint(key) & (SLOTS - 1);

export function* raritiesIn(pages: Keyed): Work<Rarities> {
  const counts = new Int32Array(SLOTS);
  let total = 0;
  for (let page = 0; page < pages.count; page++) {
    const keys = pages.keysOf(page);
    for (const key of keys) {
      const slot = slotOf(key);
      counts[slot] = (counts[slot] ?? 0) + 1;
    }
    if (keys.size > 0) total++;
    yield stepsFor(keys);
  }
  const countOf = (key: string): number => Math.min(counts[slotOf(key)] ?? 0, total);
  const weights = new Map<string, number>();
  function weightOf(key: string): number {
    let weight = weights.get(key);
    if (weight !== undefined) return weight;
    weight = Math.log((total + 2) / (countOf(key) + 1));
    if (weights.size < MOST_REMEMBERED) weights.set(key, weight);
    return weight;
  }
  return { countOf, weightOf };
}

/** A page with thousands of anchors has as many keys. */
const stepsFor = ({ size }: Set<string>): number => 1 + (size >> 4);

export function* shortlistsOf(lost: Keyed, pages: Keyed, { countOf, weightOf }: Rarities): Work<Shortlists> {
  const lostByKey = new Map<string, number[]>();
  for (let number = 0; number < lost.count; number++) {
    for (const key of rarest(lost.keysOf(number), countOf)) append(lostByKey, key, number);
    yield HEAVY_STEP;
  }

  const lists = new Shortlists(lost.count);
  const shared = new Float64Array(lost.count);
  for (let page = 0; page < pages.count; page++) {
    const keys = pages.keysOf(page);
    const met: number[] = [];
    for (const key of keys) {
      const numbers = lostByKey.get(key);
      if (!numbers) continue;
      const weight = weightOf(key);
      for (const number of numbers) {
        if (shared[number] === 0) met.push(number);
        shared[number] = (shared[number] ?? 0) + weight;
      }
    }
    for (const number of met) {
      lists.offer(number, page, shared[number] ?? 0);
      shared[number] = 0;
    }
    yield stepsFor(keys);
  }
  return lists;
}

function* rarest(keys: Set<string>, countOf: Rarities["countOf"]): Generator<string> {
  const counted = Array.from(keys, (key) => ({ key, count: countOf(key) }));
  let met = 0;
  for (const { key, count } of counted.sort((a, b) => a.count - b.count)) {
    met += count;
    if (met > MOST_MET) return;
    if (count > 0) yield key;
  }
}
