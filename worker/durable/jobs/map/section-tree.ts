import { NONE } from "../../../model/store/crawl-index.ts";

const START = 0;

/** A site's sections as a tree of pages alone, with what each holds. The start and the orphans have no parent. */
export class SectionTree {
  readonly count: number;
  readonly #parents: number[];
  readonly #firstChildren: Int32Array;
  readonly #nextSiblings: Int32Array;
  readonly #sizes: Int32Array;
  readonly #faults: Int32Array;

  constructor(parents: number[], broken: Set<number>) {
    this.count = parents.length;
    this.#parents = parents;
    this.#firstChildren = new Int32Array(this.count).fill(NONE);
    this.#nextSiblings = new Int32Array(this.count).fill(NONE);
    this.#sizes = new Int32Array(this.count);
    this.#faults = new Int32Array(this.count);
    for (let id = 0; id < this.count; id++) this.#attach(id, Number(broken.has(id)));
  }

  parent(id: number): number {
    return this.#parents[id] ?? NONE;
  }

  /** Largest section first, then in the order of the crawl. */
  children(id: number): number[] {
    const children: number[] = [];
    for (let at = this.#firstChildren[id] ?? NONE; at !== NONE; at = this.#nextSiblings[at] ?? NONE)
      children.push(at);
    return children.sort((a, b) => this.size(b) - this.size(a) || a - b);
  }

  orphans(): number[] {
    const orphans: number[] = [];
    for (let id = START + 1; id < this.count; id++) if (this.parent(id) === NONE) orphans.push(id);
    return orphans;
  }

  /** How many pages its section has, itself included. */
  size(id: number): number {
    return this.#sizes[id] ?? 0;
  }

  /** How many of those are broken. */
  faults(id: number): number {
    return this.#faults[id] ?? 0;
  }

  #attach(id: number, fault: number): void {
    const parent = this.parent(id);
    if (parent !== NONE) {
      this.#nextSiblings[id] = this.#firstChildren[parent] ?? NONE;
      this.#firstChildren[parent] = id;
    }
    for (let at = id; at !== NONE; at = this.parent(at)) {
      this.#sizes[at] = this.size(at) + 1;
      this.#faults[at] = this.faults(at) + fault;
    }
  }
}
