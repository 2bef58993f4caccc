import type { Work } from "../../work.ts";

/** The numbers lie in blocks, so that adding to millions of them copies none. */
const BLOCK_BITS = 14;
const BLOCK_LENGTH = 1 << BLOCK_BITS;

/**
 * Which pages link to which, by node. A page's targets are held in order, each as twice its id. Of a run of
 * consecutive ids only the first and the last are held, and the last has 1 added. A menu's pages are found
 * together and get such ids, so a menu of any length costs each page two numbers.
 */
export class PageLinks {
  readonly count: number;
  readonly #blocks: Int32Array[] = [];
  #length = 0;
  /** By page: where its numbers begin. The last is where the last page's numbers end. */
  readonly #starts: number[] = [0];
  readonly #outCounts: number[] = [];

  constructor(count: number) {
    this.count = count;
  }

  /** Adds the next page. Its targets may come in any order, and hold repeats, itself, and negative numbers for none. */
  add(targets: number[]): void {
    const source = this.#outCounts.length;
    let last = -2;
    let count = 0;
    for (const target of new Int32Array(targets).sort()) {
      if (target < 0 || target === source || target === last) continue;
      const continues = target === last + 1;
      if (continues && this.#at(this.#length - 1) & 1) this.#length--;
      this.#push(2 * target + Number(continues));
      last = target;
      count++;
    }
    this.#starts.push(this.#length);
    this.#outCounts.push(count);
  }

  countFrom(page: number): number {
    return this.#outCounts[page] ?? 0;
  }

  /** In order of id. */
  from(page: number): number[] {
    const targets: number[] = [];
    for (let at = this.#starts[page] ?? 0; at < (this.#starts[page + 1] ?? 0); at++) {
      for (let id = this.#firstAt(at); id <= this.#at(at) >> 1; id++) targets.push(id);
    }
    return targets;
  }

  has(source: number, target: number): boolean {
    const end = this.#starts[source + 1] ?? 0;
    let low = this.#starts[source] ?? 0;
    for (let high = end; low < high; ) {
      const middle = (low + high) >>> 1;
      if (this.#at(middle) >> 1 < target) low = middle + 1;
      else high = middle;
    }
    return low < end && this.#firstAt(low) <= target;
  }

  /** What each page gets in all, if every page sends an amount along each of its links. */
  received(amountFrom: (page: number) => number): Float64Array {
    // An amount is added where a run begins and taken off where it ends, and a running sum does the rest.
    const sums = new Float64Array(this.count + 1);
    for (let page = 0, at = 0; page < this.count; page++) {
      const amount = amountFrom(page);
      for (const end = this.#starts[page + 1] ?? 0; at < end; at++) {
        const first = this.#firstAt(at);
        const beyond = (this.#at(at) >> 1) + 1;
        sums[first] = (sums[first] ?? 0) + amount;
        sums[beyond] = (sums[beyond] ?? 0) - amount;
      }
    }
    for (let page = 1; page < this.count; page++) sums[page] = (sums[page] ?? 0) + (sums[page - 1] ?? 0);
    return sums.subarray(0, this.count);
  }

  /** The first id that a number stands for. One that ends a run stands for all of it but its first. */
  #firstAt(at: number): number {
    const number = this.#at(at);
    return number & 1 ? (this.#at(at - 1) >> 1) + 1 : number >> 1;
  }

  #at(at: number): number {
    return this.#blocks[at >>> BLOCK_BITS]?.[at & (BLOCK_LENGTH - 1)] ?? 0;
  }

  #push(number: number): void {
    const at = this.#length++;
    const block = this.#blocks[at >>> BLOCK_BITS] ?? new Int32Array(BLOCK_LENGTH);
    this.#blocks[at >>> BLOCK_BITS] = block;
    block[at & (BLOCK_LENGTH - 1)] = number;
  }
}

const DAMPING = 0.85;
/** The rank of a page that no link leads to. */
export const LEAST_RANK = 1 - DAMPING;
const MOST_ROUNDS = 100;
/** The rounds end when the ranks, whose mean is 1, change by less than this on average. */
const TOLERANCE = 0.0001;
/** A round over this many pages is about as much work as one step elsewhere. */
const PAGES_PER_STEP = 100;

/** Each page's PageRank, scaled to a mean of 1. */
export function* rankPages(links: PageLinks): Work<Float64Array> {
  const rank = new Float64Array(links.count).fill(1);
  for (let round = 0; round < MOST_ROUNDS && passOn(rank, links) > TOLERANCE * links.count; round++) {
    yield 1 + links.count / PAGES_PER_STEP;
  }
  return rank;
}

/** One round, in which each page shares out its rank. Returns by how much the ranks changed in all. */
function passOn(rank: Float64Array, links: PageLinks): number {
  const received = links.received((page) => (rank[page] ?? 0) / (links.countFrom(page) || 1));
  // A page without links shares its rank among all.
  const unshared = rank.reduce((sum, own, page) => (links.countFrom(page) === 0 ? sum + own : sum), 0);
  let change = 0;
  rank.forEach((before, page) => {
    const after = LEAST_RANK + DAMPING * ((received[page] ?? 0) + unshared / rank.length);
    change += Math.abs(after - before);
    rank[page] = after;
  });
  return change;
}
