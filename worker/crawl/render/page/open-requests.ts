import type { Clock } from "../../http/clock.ts";

/** The requests that a page still waits for. Each is given a time after which it no longer counts. */
export class OpenRequests {
  /** Grows whenever one begins or ends, so that a caller can tell that nothing happened meanwhile. */
  changes = 0;

  readonly #clock: Clock;
  readonly #cancelExpiry = new Map<string, () => void>();
  #onIdle: (() => void) | undefined;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  has(id: string): boolean {
    return this.#cancelExpiry.has(id);
  }

  open(id: string, ms: number): void {
    this.changes++;
    this.#cancelExpiry.get(id)?.();
    const cancel = this.#clock.after(ms, () => this.close(id));
    this.#cancelExpiry.set(id, cancel);
  }

  close(id: string): void {
    this.#cancelExpiry.get(id)?.();
    if (this.#cancelExpiry.delete(id)) this.changes++;
    if (this.#cancelExpiry.size === 0) this.#onIdle?.();
  }

  closeAll(): void {
    for (const id of this.#cancelExpiry.keys()) this.close(id);
  }

  /** For one caller at a time. */
  idle(): Promise<void> {
    return new Promise((resolve) => {
      this.#onIdle = resolve;
      if (this.#cancelExpiry.size === 0) resolve();
    });
  }
}

/**
 * Keeps the first failures of its data from a page until all else has come. What the page shows by then
 * is its own, and what it adds afterwards may be only a notice of the failure.
 */
export class HeldFailures {
  /** Failures are held only once. */
  isWanted = true;

  readonly #clock: Clock;
  readonly #longestMs: number;
  readonly #onRelease: (id: string) => void;
  readonly #held = new Map<string, () => void>();
  #cancelTimer: (() => void) | undefined;

  constructor(clock: Clock, longestMs: number, onRelease: (id: string) => void) {
    this.#clock = clock;
    this.#longestMs = longestMs;
    this.#onRelease = onRelease;
  }

  get isHolding(): boolean {
    return this.#held.size > 0;
  }

  has(id: string): boolean {
    return this.#held.has(id);
  }

  hold(id: string): Promise<void> {
    // A synchronous request stops its page, which would never be ready for it.
    this.#cancelTimer ??= this.#clock.after(this.#longestMs, () => this.release());
    return new Promise((resolve) => this.#held.set(id, resolve));
  }

  release(): void {
    this.isWanted = false;
    this.#cancelTimer?.();
    for (const [id, resolve] of this.#held) {
      this.#onRelease(id);
      resolve();
    }
    this.#held.clear();
  }
}
