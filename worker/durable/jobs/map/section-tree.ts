import { NONE } from "../../../model/store/crawl-index.ts";
import type { Work } from "../../../model/work.ts";

/** A run of "next" links would nest for ever, so pages below this level become siblings. */
const DEEPEST_LEVEL = 8;
const START = 0;

/** What is known of each page, by its id, to choose its parent from. */
export interface ParentHints {
  count: number;
  /** The parent that the site's own structure gives it (a declared parent, or its folder's index), or NONE. */
  claim(id: number): number;
  /** An earlier page that links to it; NONE for the start and for orphans. */
  clickParent(id: number): number;
  isBroken(id: number): boolean;
}

/** A whole site's sections, in 21 bytes a page. The start and the orphans have no parent. */
export class SectionTree {
  readonly count: number;
  readonly #parents: Int32Array;
  readonly #firstChildren: Int32Array;
  readonly #nextSiblings: Int32Array;
  readonly #sizes: Int32Array;
  readonly #faults: Int32Array;
  /** From 1; 0 until the page is placed. */
  readonly #levels: Uint8Array;

  private constructor(count: number) {
    this.count = count;
    this.#parents = new Int32Array(count).fill(NONE);
    this.#firstChildren = new Int32Array(count).fill(NONE);
    this.#nextSiblings = new Int32Array(count).fill(NONE);
    this.#sizes = new Int32Array(count);
    this.#faults = new Int32Array(count);
    this.#levels = new Uint8Array(count);
  }

  static *grow(hints: ParentHints): Work<SectionTree> {
    const tree = new SectionTree(hints.count);
    for (let id = 0; id < hints.count; id++) {
      // If the claims form a cycle, they never reach a placed page. The page then goes under the one that links to it.
      if (!tree.#place(hints, id, DEEPEST_LEVEL)) tree.#attach(hints, id, hints.clickParent(id));
      if (id % 100 === 0) yield;
    }
    return tree;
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

  /** Places a page after placing its ancestors. Returns false if over `reach` of them are still unplaced. */
  #place(hints: ParentHints, id: number, reach: number): boolean {
    if (this.#levels[id]) return true;
    if (reach === 0) return false;
    const click = hints.clickParent(id);
    const claim = click === NONE ? NONE : hints.claim(id);
    const parent = claim === NONE ? click : claim;
    if (parent !== NONE && !this.#place(hints, parent, reach - 1)) return false;
    this.#attach(hints, id, parent);
    return true;
  }

  #attach(hints: ParentHints, id: number, wanted: number): void {
    const parent = this.#levels[wanted] === DEEPEST_LEVEL ? this.parent(wanted) : wanted;
    this.#parents[id] = parent;
    this.#levels[id] = (this.#levels[parent] ?? 0) + 1;
    if (parent !== NONE) {
      this.#nextSiblings[id] = this.#firstChildren[parent] ?? NONE;
      this.#firstChildren[parent] = id;
    }
    const fault = Number(hints.isBroken(id));
    for (let at = id; at !== NONE; at = this.parent(at)) {
      this.#sizes[at] = this.size(at) + 1;
      this.#faults[at] = this.faults(at) + fault;
    }
  }
}
