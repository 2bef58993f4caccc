import type { Claim } from "../../crawl/http/client.ts";
import type { Session } from "../../crawl/visit/session.ts";
import { EVENT_BUDGET } from "../memory-budgets.ts";

const MOST_EVENT_BYTES = 24_000_000;
const MOST_URLS = 60_000;
/** An ordinary crawl has fewer events than this, so it never depends on what else is running. */
const FREE_EVENT_BYTES = 6_000_000;

/** An instant crawl lives in memory. Once it holds too much, its budget counts as spent. */
export class MemoryGuard {
  /** It was ended because of what other crawls held, so another try may get further. */
  wasCrowded = false;
  #watched: { session: Session; claim: Claim } | undefined;

  watch(session: Session): void {
    this.#watched = { session, claim: session.claim(EVENT_BUDGET) };
  }

  check(eventBytes: number, urls: number): void {
    if (!this.#watched || this.#watched.session.interruption) return;
    const { session, claim } = this.#watched;
    // It cannot wait for room, since the pages under way would pile up meanwhile.
    this.wasCrowded = claim.cover(eventBytes - FREE_EVENT_BYTES) !== undefined;
    if (this.wasCrowded || eventBytes > MOST_EVENT_BYTES || urls > MOST_URLS) session.interrupt("requests");
  }

  release(): void {
    this.#watched?.claim.release();
  }
}
