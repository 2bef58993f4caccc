import { Roots } from "../roots.ts";

export const NOWHERE = -1;
export const START = 0;

/** The tree of sections while it grows. A place keeps the first parent that it is given and that makes no circle. */
export class Forest {
  readonly parents: number[];
  /** The names of the headings, whose places follow the pages'. */
  readonly headings: string[] = [];
  readonly #roots = new Roots();
  readonly #headingsByKey = new Map<string, number>();

  constructor(pageCount: number) {
    this.parents = new Array(pageCount).fill(NOWHERE);
  }

  isPlaced(place: number): boolean {
    return place === START || this.parents[place] !== NOWHERE;
  }

  /** Returns false if nothing changed. */
  hang(place: number, parent: number): boolean {
    if (parent === NOWHERE || this.isPlaced(place) || !this.#roots.join(place, parent)) return false;
    this.parents[place] = parent;
    return true;
  }

  /** The heading with this name under a parent, which is made when it is first asked for. */
  heading(name: string, parent: number): number {
    const key = `${parent} ${name}`;
    const known = this.#headingsByKey.get(key);
    if (known !== undefined) return known;
    this.#headingsByKey.set(key, this.parents.length);
    this.headings.push(name);
    this.#roots.join(this.parents.length, parent);
    return this.parents.push(parent) - 1;
  }
}
