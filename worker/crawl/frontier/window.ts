import type { Entry } from "../../model/store/entry.ts";
import type { Clock } from "../http/clock.ts";
import type { Trail } from "../visit/visit.ts";

/** An artifact of this length takes about as much memory as a link. */
const CHARACTERS_PER_LINK = 200;

export interface Slot {
  entry: Entry;
  trail?: Trail;
}

/** The visits that run ahead of the commit cursor, in the order of their queue. */
export class Window {
  /** The turn of the last entry let in. */
  turn = 0;
  started = 0;
  answered = 0;
  /** What waits in memory for its commit, counted in links. An anchor weighs as much as one. */
  weight = 0;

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
    this.started++;
    visit.then(
      (trail) => {
        slot.trail = trail;
        this.answered++;
        this.weight += weightOf(trail);
        this.#wake?.();
      },
      (error: unknown) => {
        this.#failure = { error };
        this.#wake?.();
      },
    );
  }

  shift(): void {
    this.weight -= weightOf(this.#slots.shift()?.trail);
  }

  /** Waits until any visit ends, but no longer than `ms`. Rethrows a bug in any of them. */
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

function weightOf(trail: Trail | undefined): number {
  if (!trail?.page) return 0;
  const { links, content, artifacts = {} } = trail.page;
  const characters = Object.values(artifacts).reduce((sum, { length }) => sum + length, 0);
  return links.length + (content.anchors?.length ?? 0) + Math.ceil(characters / CHARACTERS_PER_LINK);
}
