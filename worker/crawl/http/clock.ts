export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  random(): number;
  /** Calls back once, unless the returned function is called first. */
  after(ms: number, callback: () => void): () => void;
}

export const SYSTEM_CLOCK: Clock = {
  now: () => performance.timeOrigin + performance.now(),
  random: Math.random,
  after(ms, callback) {
    if (ms === Infinity) return () => {};
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};

/** Tells any number of waiters that a crawl or a request has stopped. Far cheaper for each than an AbortSignal. */
export class Halt {
  halted = false;
  readonly #listeners = new Set<() => void>();

  halt(): void {
    this.halted = true;
    for (const listener of this.#listeners) listener();
    this.#listeners.clear();
  }

  /** Returns the function that stops listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

/** Resolves after `ms`, or as soon as the crawl is halted. */
export function sleep(clock: Clock, halt: Halt, ms: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      cancel();
      forget();
      resolve();
    };
    const cancel = clock.after(halt.halted ? 0 : ms, wake);
    const forget = halt.listen(wake);
  });
}

/** Node's shortest timer takes a millisecond, and workerd has no `setImmediate`. */
const nextTurn = (globalThis as { setImmediate?: (callback: () => void) => void }).setImmediate ?? setTimeout;

/** Returns a pause whose callers go on one at a time, with a turn of the event loop between them. */
export function inTurns(): () => Promise<void> {
  let last = Promise.resolve();
  return () => {
    last = last.then(() => new Promise<void>((resolve) => nextTurn(resolve)));
    return last;
  };
}

/**
 * A clock that stands still while the crawler is busy with a page. Answers that arrive meanwhile
 * are not seen until it has finished, and an ordinary clock would add that to their response times.
 */
export class WaitingClock implements Clock {
  readonly random: Clock["random"];
  readonly after: Clock["after"];

  readonly #clock: Clock;
  #tasks = 0;
  #stoppedAt = 0;
  #lostMs = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.random = () => clock.random();
    this.after = (ms, callback) => clock.after(ms, callback);
  }

  now(): number {
    return (this.#tasks > 0 ? this.#stoppedAt : this.#clock.now()) - this.#lostMs;
  }

  async stoppedFor(task: () => Promise<void>): Promise<void> {
    if (this.#tasks++ === 0) this.#stoppedAt = this.#clock.now();
    try {
      await task();
    } finally {
      if (--this.#tasks === 0) this.#lostMs += this.#clock.now() - this.#stoppedAt;
    }
  }
}
