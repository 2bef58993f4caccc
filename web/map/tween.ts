import { clamp } from "../layout/geometry.ts";

/** The first frame counts as this much time, so that even a tween that is replaced at every frame moves. */
const FIRST_FRAME_MS = 16;

/**
 * An animation's progress from 0 to 1. Its clock starts at the first frame, so a slow start skips nothing.
 */
export class Tween {
  readonly #ms: number;
  #startedAt: number | undefined;

  constructor(ms: number) {
    this.#ms = ms;
  }

  /** Eases out: it starts quickly, since it answers something that the user did. */
  at(now: number): number {
    this.#startedAt ??= now - FIRST_FRAME_MS;
    const share = this.#ms > 0 ? clamp((now - this.#startedAt) / this.#ms, 0, 1) : 1;
    return 1 - (1 - share) ** 3;
  }
}
