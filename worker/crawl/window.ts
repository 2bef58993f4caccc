import type { Entry } from "../model/entry.ts";
import type { Clock } from "./http/clock.ts";
import type { Trail } from "./visit.ts";

export interface Slot {
  entry: Entry;
  trail?: Trail;
}

/** The visits that run ahead of the commit cursor, in the order of their queue. */
export class Window {
  /** The turn of the last entry let in, and how many visits have ended. */
  turn = 0;
  answered = 0;

  readonly #slots: Slot[] = [];
  #failure: { error: unknown } | undefined;
  #wake: (() => void) | undefined;

  get size(): number {
    return this.#slots.length;
  }

  get head(): Slot | undefined {
    return this.#slots[0];
  }

  add(entry: Entry, visit: Promise<Trail>): void {
    const slot: Slot = { entry };
    this.#slots.push(slot);
    this.turn = entry.turn;
    visit.then(
      (trail) => {
        slot.trail = trail;
        this.answered++;
        if (slot === this.head) this.#wake?.();
      },
      (error: unknown) => {
        this.#failure = { error };
        this.#wake?.();
      },
    );
  }

  shift(): void {
    this.#slots.shift();
  }

  /** Waits until the first visit ends, but no longer than `ms`. Rethrows a bug in any of them. */
  async wait(clock: Clock, ms: number): Promise<void> {
    if (!this.#failure) {
      let cancel = (): void => {};
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        cancel = clock.after(ms, resolve);
      });
      cancel();
    }
    if (this.#failure) throw this.#failure.error;
  }
}
