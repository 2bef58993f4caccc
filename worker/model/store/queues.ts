import { type Entry, type Id, isSettled, type Lane } from "./entry.ts";

/** An entry that no longer waits leaves this in its place, until all before it have gone too. */
const GONE = -1;
const LEAST_DROPPED = 1024;

/** The ids that wait in one lane, in the order of their turns. */
class Queue {
  size = 0;
  readonly #ids: Id[] = [];
  readonly #turns: number[] = [];
  #head = 0;

  add(id: Id, turn: number): void {
    const at = this.#firstAfter(turn);
    this.#ids.splice(at, 0, id);
    this.#turns.splice(at, 0, turn);
    this.size++;
  }

  remove(turn: number): void {
    this.#ids[this.#firstAfter(turn) - 1] = GONE;
    this.size--;
    while (this.#ids[this.#head] === GONE) this.#head++;
    if (this.#head < Math.max(LEAST_DROPPED, this.#ids.length / 2)) return;
    for (const list of [this.#ids, this.#turns]) list.splice(0, this.#head);
    this.#head = 0;
  }

  after(turn: number, limit: number): Id[] {
    const found: Id[] = [];
    for (let at = this.#firstAfter(turn); at < this.#ids.length && found.length < limit; at++) {
      const id = this.#ids[at] ?? GONE;
      if (id !== GONE) found.push(id);
    }
    return found;
  }

  #firstAfter(turn: number): number {
    let [low, high] = [this.#head, this.#turns.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#turns[middle] ?? 0) > turn) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

/** The lane that an entry waits in, if it does. */
export const waitsIn = (entry: Entry | undefined): Lane | null =>
  entry?.outcome.kind === "pending" ? entry.lane : null;

/** A crawl's frontier. */
export class Queues {
  readonly lanes: Record<Lane, Queue> = {
    pages: new Queue(),
    sitemaps: new Queue(),
    listed: new Queue(),
    resources: new Queue(),
  };

  /** Follows the change of an entry, or its addition. */
  update(entry: Entry, before?: Entry): void {
    const [from, to] = [waitsIn(before), waitsIn(entry)];
    if (from === to && before?.turn === entry.turn) return;
    if (from && before) this.lanes[from].remove(before.turn);
    if (to) this.lanes[to].add(entry.id, entry.turn);
  }
}

/** It was asked for, or waits in the earliest lane. */
export function isScheduled(entry: Entry): boolean {
  return isSettled(entry) || waitsIn(entry) === "pages";
}
