/**
 * Which pages link to which, by node. A page's targets are held as runs of consecutive ids. A menu's pages are
 * found together and get such ids, so a menu of any length costs each page two numbers.
 */
export class PageLinks {
  readonly count: number;
  /** The first id of each run, and the one after its last. */
  readonly #runs: number[] = [];
  /** By page: where its runs begin. The last number is where the last page's runs end. */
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
    for (const target of Int32Array.from(targets).sort()) {
      if (target < 0 || target === source || target === last) continue;
      if (target === last + 1) this.#runs[this.#runs.length - 1] = target + 1;
      else this.#runs.push(target, target + 1);
      last = target;
      count++;
    }
    this.#starts.push(this.#runs.length);
    this.#outCounts.push(count);
  }

  countFrom(page: number): number {
    return this.#outCounts[page] ?? 0;
  }

  /** In order of id. */
  from(page: number): number[] {
    const targets: number[] = [];
    for (let at = this.#starts[page] ?? 0; at < (this.#starts[page + 1] ?? 0); at += 2) {
      for (let id = this.#runs[at] ?? 0; id < (this.#runs[at + 1] ?? 0); id++) targets.push(id);
    }
    return targets;
  }

  /** A target lies in a run if an odd number of the page's numbers are at or below it. */
  has(source: number, target: number): boolean {
    let low = this.#starts[source] ?? 0;
    let high = this.#starts[source + 1] ?? 0;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#runs[middle] ?? 0) <= target) low = middle + 1;
      else high = middle;
    }
    return low % 2 === 1;
  }

  /** What each page gets in all, if every page sends an amount along each of its links. */
  received(amountFrom: (page: number) => number): Float64Array {
    // An amount is added where a run begins and taken off where it ends, and a running sum does the rest.
    const sums = new Float64Array(this.count + 1);
    for (let page = 0, at = 0; page < this.count; page++) {
      const amount = amountFrom(page);
      for (const end = this.#starts[page + 1] ?? 0; at < end; at++) {
        const edge = this.#runs[at] ?? 0;
        sums[edge] = (sums[edge] ?? 0) + (at % 2 === 0 ? amount : -amount);
      }
    }
    for (let page = 1; page < this.count; page++) sums[page] = (sums[page] ?? 0) + (sums[page - 1] ?? 0);
    return sums.subarray(0, this.count);
  }
}
