import { counted } from "../../model/text.ts";
import type { Answer } from "../http/client.ts";
import { retryAfterMs } from "../http/pace/retry.ts";
import type { Session } from "../visit/session.ts";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;
/** A site that asks for a longer wait wants no more of the walk. */
const LONGEST_ASKED_MS = 300_000;
const FIRST_GAP_MS = 50;
const LONGEST_GAP_MS = 5000;
/** The gap halves in about 14 answers. */
const EASING = 0.95;

/**
 * Slows all the walkers of a walk for a 429. They pause for as long as it asks, or else twice as long for
 * each one in a row. Then they leave a gap between hits, which each 429 doubles and other answers wear down.
 */
export class Brake {
  readonly #warn: (message: string) => void;
  readonly #stopWalk: () => void;
  #readyAt = 0;
  #brakedAt = -Infinity;
  #pauseMs = 0;
  #gapMs = 0;

  constructor(warn: (message: string) => void, stopWalk: () => void) {
    this.#warn = warn;
    this.#stopWalk = stopWalk;
  }

  /** Resolves when a walker may begin a hit, or its session has ended. */
  async turn(session: Session): Promise<void> {
    const { clock } = session;
    while (clock.now() < this.#readyAt && !session.interruption)
      await session.sleep(this.#readyAt - clock.now());
    if (this.#gapMs >= 1) this.#readyAt = clock.now() + this.#gapMs;
  }

  hear(answer: Answer | undefined, began: number, now: number): void {
    // Hits that were under way at the last 429 say nothing of the pace since then.
    const isNews = began >= this.#brakedAt;
    if (answer?.status !== 429) {
      if (answer && isNews) [this.#pauseMs, this.#gapMs] = [0, this.#gapMs * EASING];
      return;
    }

    const askedMs = retryAfterMs(answer, now);
    if (askedMs !== undefined && askedMs > LONGEST_ASKED_MS) {
      const wait = counted(Math.round(askedMs / 60_000), "minute");
      this.#warn(`The walk ends early, since the site answered 429 and asked for a wait of ${wait}.`);
      this.#stopWalk();
      return;
    }
    if (isNews) this.#slowDown(now);
    this.#readyAt = Math.max(this.#readyAt, now + (askedMs ?? this.#pauseMs), now + this.#gapMs);
  }

  #slowDown(now: number): void {
    if (this.#brakedAt === -Infinity)
      this.#warn("The site answered 429 Too Many Requests, so the walk slows down.");
    this.#brakedAt = now;
    this.#pauseMs = Math.min(Math.max(2 * this.#pauseMs, FIRST_PAUSE_MS), LONGEST_PAUSE_MS);
    this.#gapMs = Math.min(Math.max(2 * this.#gapMs, FIRST_GAP_MS), LONGEST_GAP_MS);
  }
}
