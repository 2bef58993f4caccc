import type { Reply } from "../client.ts";
import { retryAfterMs } from "./retry.ts";

const DEFAULT_PAUSE_MS = 1000;
const SUCCESSES_PER_SLOT = 20;

/**
 * A host is given up for a while after this many 429s in a row, 429s that ask for too long a wait,
 * or timeouts without any answer. Meanwhile its other URLs get that last reply without a request.
 */
const MOST_BUSY_ANSWERS = 20;
const MOST_LONG_WAITS = 3;
const MOST_TIMEOUTS = 16;
const GIVE_UP_MS = 60_000;

export interface PacePolicy {
  /** Requests at once to one host, and to all hosts together. */
  concurrency: number;
  connections: number;
  intervalMs: number;
  longestWaitMs: number;
}

/**
 * How many requests one host may get at once, and when. As in TCP, a 429 halves that number,
 * and it grows back slowly with each other answer.
 */
export class HostPace {
  active = 0;
  /** The least time between two requests, and when the next may start. */
  intervalMs: number;
  readyAt = 0;

  readonly #policy: PacePolicy;
  #slots: number;
  #failuresInRow = 0;
  #everAnswered = false;
  #givenUp: { reply: Reply; until: number } | undefined;

  constructor(policy: PacePolicy) {
    this.#policy = policy;
    this.#slots = policy.concurrency;
    this.intervalMs = policy.intervalMs;
  }

  get hasSlot(): boolean {
    return this.active < Math.floor(this.#slots);
  }

  /** The reply that stands in for every request, while the host is given up. */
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
      this.#countFailure(MOST_TIMEOUTS, reply, now);
    }
    if (reply.kind !== "response") return;
    this.#everAnswered = true;
    const { concurrency, longestWaitMs } = this.#policy;
    if (reply.status !== 429) {
      this.#failuresInRow = 0;
      this.#slots = Math.min(concurrency, this.#slots + 1 / SUCCESSES_PER_SLOT);
      return;
    }
    const pauseMs = retryAfterMs(reply, now) ?? DEFAULT_PAUSE_MS;
    const tooLong = pauseMs > longestWaitMs;
    this.#slots = Math.max(1, this.#slots / 2);
    if (!tooLong) this.readyAt = Math.max(this.readyAt, now + pauseMs);
    this.#countFailure(tooLong ? MOST_LONG_WAITS : MOST_BUSY_ANSWERS + concurrency, reply, now);
  }

  #countFailure(most: number, reply: Reply, now: number): void {
    if (++this.#failuresInRow >= most) this.#givenUp = { reply, until: now + GIVE_UP_MS };
  }
}
