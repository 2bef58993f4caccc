import { append } from "../../worker/model/lists.ts";
import type { Box } from "./geometry.ts";

/**
 * A cell's key packs the low 14 bits of its row and of its column into one small integer, which a Map looks
 * up quickly. Cells that are very far apart may share a key, which only costs a few needless tests.
 */
const WRAP = 0x3fff;
const WRAP_BITS = 14;

/** A spatial hash: it finds the items near a box without looking at all of them. */
export class Grid<T> {
  readonly #cells = new Map<number, T[]>();
  readonly #size: number;

  constructor(cellSize: number) {
    this.#size = cellSize;
  }

  add(item: T, box: Box): void {
    this.#someKey(box, (key) => {
      append(this.#cells, key, item);
      return false;
    });
  }

  /** Whether any item in the cells that a box touches passes a test. An item may be tested more than once. */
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
