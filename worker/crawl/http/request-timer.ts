import type { Clock } from "./clock.ts";

/** The time that a server has taken over one request, and its timeout. It stops while we keep the server waiting. */
export class RequestTimer {
  readonly #clock: Clock;
  readonly #timeoutMs: number;
  readonly #onTimeout: () => void;
  #began: number;
  #cancel: () => void;
  #hasEnded = false;

  constructor(clock: Clock, timeoutMs: number, onTimeout: () => void) {
    this.#clock = clock;
    this.#timeoutMs = timeoutMs;
    this.#onTimeout = onTimeout;
    this.#began = clock.now();
    this.#cancel = clock.after(timeoutMs, onTimeout);
  }

  get ms(): number {
    return this.#clock.now() - this.#began;
  }

  /** Returns the function that starts it again. */
  stop(): () => void {
    const { ms } = this;
    this.#cancel();
    return () => {
      if (this.#hasEnded) return;
      this.#began = this.#clock.now() - ms;
      this.#cancel = this.#clock.after(Math.max(0, this.#timeoutMs - ms), this.#onTimeout);
    };
  }

  end(): void {
    this.#hasEnded = true;
    this.#cancel();
  }
}
