import type { Box } from "./geometry.ts";

/** Cells this far apart share a key, which costs a few extra tests and keeps keys small integers. */
const WRAP = 0x3fff;
const WRAP_BITS = 14;

/** Finds what may touch a box. An item that spans several cells may be offered more than once. */
export class Grid<T> {
  readonly #cells = new Map<number, T[]>();
  readonly #size: number;

  constructor(cellSize: number) {
    this.#size = cellSize;
  }

  add(item: T, box: Box): void {
    this.#someKey(box, (key) => {
      const cell = this.#cells.get(key);
      if (cell) cell.push(item);
      else this.#cells.set(key, [item]);
      return false;
    });
  }

  some(box: Box, test: (item: T) => boolean): boolean {
    return this.#someKey(box, (key) => this.#cells.get(key)?.some(test) ?? false);
  }

  #someKey({ left, top, right, bottom }: Box, test: (key: number) => boolean): boolean {
    for (let row = Math.floor(top / this.#size); row * this.#size <= bottom; row++) {
      for (let column = Math.floor(left / this.#size); column * this.#size <= right; column++) {
        if (test(((row & WRAP) << WRAP_BITS) | (column & WRAP))) return true;
      }
    }
    return false;
  }
}
