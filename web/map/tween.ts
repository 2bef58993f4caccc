import { clamp } from "../layout/geometry.ts";

const FIRST_FRAME_MS = 16;

/** Progress from 0 to 1, timed from the first frame that asks, so that a slow start skips nothing. */
export class Tween {
  readonly #ms: number;
  #startedAt: number | undefined;

  constructor(ms: number) {
    this.#ms = ms;
  }

  /** Eased: quick at first, since it answers the user. */
  at(now: number): number {
    this.#startedAt ??= now - FIRST_FRAME_MS;
    const share = this.#ms > 0 ? clamp((now - this.#startedAt) / this.#ms, 0, 1) : 1;
    return 1 - (1 - share) ** 3;
  }
}
