import type { Clock } from "./clock.ts";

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
