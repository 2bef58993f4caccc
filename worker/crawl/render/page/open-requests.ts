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
