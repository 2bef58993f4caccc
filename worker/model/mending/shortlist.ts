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
const SHORTLIST_LENGTH = 24;

/** Things that are known by their numbers, from 0. One that has no keys takes no part. */
export interface Keyed {
  count: number;
  keysOf(number: number): string[];
}

export interface Shortlists {
  /** By page: the lost things that it may be. */
  lostByPage: Map<number, number[]>;
  weightOf: WeightOf;
}

interface Shortlist {
  pages: number[];
  scores: number[];
  /** The score that a page must beat to get in. */
  least: number;
}

const slotOf = (key: string): number => fingerprint(key) % SLOTS;

export function* shortlistsOf(lost: Keyed, pages: Keyed): Work<Shortlists> {
  const counts = new Int32Array(SLOTS);
  let pageCount = 0;
  for (let page = 0; page < pages.count; page++) {
    const keys = new Set(pages.keysOf(page));
    for (const key of keys) {
      const slot = slotOf(key);
      counts[slot] = (counts[slot] ?? 0) + 1;
    }
    if (keys.size > 0) pageCount++;
    yield HEAVY_STEP;
  }
  const countOf = (key: string): number => counts[slotOf(key)] ?? 0;
  const weightOf: WeightOf = (key) => Math.log((pageCount + 2) / (Math.min(countOf(key), pageCount) + 1));

  const lostByKey = new Map<string, number[]>();
  for (let number = 0; number < lost.count; number++) {
    for (const key of rarest(lost.keysOf(number), countOf)) append(lostByKey, key, number);
    yield HEAVY_STEP;
  }

  const lists = Array.from({ length: lost.count }, (): Shortlist => ({ pages: [], scores: [], least: 0 }));
  const shared = new Float64Array(lost.count);
  for (let page = 0; page < pages.count; page++) {
    const met: number[] = [];
    for (const key of new Set(pages.keysOf(page))) {
      const numbers = lostByKey.get(key);
      if (!numbers) continue;
      const weight = weightOf(key);
      for (const number of numbers) {
        if (shared[number] === 0) met.push(number);
        shared[number] = (shared[number] ?? 0) + weight;
      }
    }
    for (const number of met) {
      offer(lists[number] as Shortlist, page, shared[number] ?? 0);
      shared[number] = 0;
    }
    yield HEAVY_STEP;
  }

  const lostByPage = new Map<number, number[]>();
  for (const [number, list] of lists.entries())
    for (const page of list.pages) append(lostByPage, page, number);
  return { lostByPage, weightOf };
}

function* rarest(keys: string[], countOf: (key: string) => number): Generator<string> {
  const counted = [...new Set(keys)].map((key) => ({ key, count: countOf(key) }));
  let met = 0;
  for (const { key, count } of counted.sort((a, b) => a.count - b.count)) {
    met += count;
    if (met > MOST_MET) return;
    if (count > 0) yield key;
  }
}

function offer(list: Shortlist, page: number, score: number): void {
  if (score <= list.least) return;
  const { pages, scores } = list;
  const at = pages.length < SHORTLIST_LENGTH ? pages.length : scores.lastIndexOf(list.least);
  pages[at] = page;
  scores[at] = score;
  if (pages.length === SHORTLIST_LENGTH) list.least = Math.min(...scores);
}
