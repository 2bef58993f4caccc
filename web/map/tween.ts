import { clamp } from "../layout/geometry.ts";

/** Progress from 0 to 1, timed from the first frame that asks, so that a slow start skips nothing. */
export class Glide {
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

/** Even a glide that is replaced at every frame makes progress. */
const FIRST_FRAME_MS = 16;
