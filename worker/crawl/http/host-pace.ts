import type { Reply } from "./client.ts";
import { retryAfterMs } from "./retry-after.ts";

const DEFAULT_PAUSE_MS = 1000;
const SUCCESSES_PER_SLOT = 20;

/** After so many refusals or silences in a row, a host's other URLs get the same answer unasked. */
const MOST_BUSY_ANSWERS = 20;
const MOST_LONG_WAITS = 3;
const MOST_SILENCES = 16;
const GIVE_UP_MS = 60_000;

/** How hard one host may be asked, learnt from its answers. */
export class HostPace {
  active = 0;
  /** The least time between two requests, and when the next may start. */
  intervalMs: number;
  readyAt = 0;

  readonly #concurrency: number;
  readonly #longestWaitMs: number;
  #slots: number;
  #strikes = 0;
  #everAnswered = false;
  #givenUp: { reply: Reply; until: number } | undefined;

  constructor(concurrency: number, intervalMs: number, longestWaitMs: number) {
    this.#concurrency = this.#slots = concurrency;
    this.intervalMs = intervalMs;
    this.#longestWaitMs = longestWaitMs;
  }

  get hasSlot(): boolean {
    return this.active < Math.floor(this.#slots);
  }

  standingReply(now: number): Reply | undefined {
    return this.#givenUp && now < this.#givenUp.until ? this.#givenUp.reply : undefined;
  }

  start(now: number): void {
    this.active++;
    this.readyAt = Math.max(this.readyAt, now + this.intervalMs);
  }

  finish(reply: Reply, now: number): void {
    this.active--;
    if (reply.kind === "failure" && reply.cause === "timeout" && !this.#everAnswered) {
      this.#strike(MOST_SILENCES, reply, now);
    }
    if (reply.kind !== "response") return;
    this.#everAnswered = true;
    if (reply.status !== 429) {
      this.#strikes = 0;
      this.#slots = Math.min(this.#concurrency, this.#slots + 1 / SUCCESSES_PER_SLOT);
      return;
    }
    const pauseMs = retryAfterMs(reply, now) ?? DEFAULT_PAUSE_MS;
    const tooLong = pauseMs > this.#longestWaitMs;
    this.#slots = Math.max(1, this.#slots / 2);
    if (!tooLong) this.readyAt = Math.max(this.readyAt, now + pauseMs);
    this.#strike(tooLong ? MOST_LONG_WAITS : MOST_BUSY_ANSWERS + this.#concurrency, reply, now);
  }

  #strike(most: number, reply: Reply, now: number): void {
    if (++this.#strikes >= most) this.#givenUp = { reply, until: now + GIVE_UP_MS };
  }
}
