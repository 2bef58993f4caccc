export const NOWHERE = -1;
export const START = 0;

/** The tree of sections while it grows. A place keeps the first parent that it is given and that makes no circle. */
export class Forest {
  readonly parents: number[];
  /** The names of the headings, whose places follow the pages'. */
  readonly headings: string[] = [];
  /** By place: another that lies nearer the top of its tree, which finds that top in a few steps. */
  readonly #shortcuts: number[];
  readonly #headingsByKey = new Map<string, number>();

  constructor(pageCount: number) {
    this.parents = new Array(pageCount).fill(NOWHERE);
    this.#shortcuts = new Array(pageCount).fill(NOWHERE);
  }

  isPlaced(place: number): boolean {
    return place === START || this.parents[place] !== NOWHERE;
  }

  /** Returns false if nothing changed. */
  hang(place: number, parent: number): boolean {
    if (parent === NOWHERE || this.isPlaced(place) || this.#topOf(parent) === place) return false;
    this.parents[place] = parent;
    this.#shortcuts[place] = parent;
    return true;
  }

  /** The heading with this name under a parent, which is made when it is first asked for. */
  heading(name: string, parent: number): number {
    const key = `${parent} ${name}`;
    const known = this.#headingsByKey.get(key);
    if (known !== undefined) return known;
    this.#headingsByKey.set(key, this.parents.length);
    this.headings.push(name);
    this.#shortcuts.push(parent);
    return this.parents.push(parent) - 1;
  }

  #topOf(place: number): number {
    let top = place;
    for (
      let next = this.#shortcuts[top] ?? NOWHERE;
      next !== NOWHERE;
      next = this.#shortcuts[top] ?? NOWHERE
    ) {
      const further = this.#shortcuts[next] ?? NOWHERE;
      if (further !== NOWHERE) this.#shortcuts[top] = further;
      top = further === NOWHERE ? next : further;
    }
    return top;
  }
}
