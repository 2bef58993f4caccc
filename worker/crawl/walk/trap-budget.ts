import { CORNER_STEPS, type Move } from "./move.ts";

const SHARE = 0.2;
/** Pages that were seen before get only half of that, which leaves the rest for going further. */
const SHARE_FOR_REVISITS = SHARE / 2;
const MOST_WAITING = 1000;

/**
 * Holds the parts of a site that would trap a walker to a share of its hits: closed loops, and
 * what looks endless. The latter are let off once they turn out to have an end.
 */
export class TrapBudget {
  readonly #loops = new Set<string>();
  readonly #visited = new Set<string>();
  /** Addresses in a corner that were seen and not yet visited. */
  readonly #waiting = new Set<string>();
  #hits = 0;
  #cornerHits = 0;

  affords(move: Move): boolean {
    const isWithin = (share: number): boolean => this.#cornerHits < share * this.#hits;
    if (this.#loops.has(move.url)) return isWithin(SHARE_FOR_REVISITS);
    if (move.run < CORNER_STEPS) return true;
    return this.notice(move) ? isWithin(SHARE) : this.#waiting.size === 0 || isWithin(SHARE_FOR_REVISITS);
  }

  /** Says whether the move would go further into a corner. */
  notice({ url, run }: Move): boolean {
    const isFurther = run >= CORNER_STEPS && !this.#visited.has(url);
    if (isFurther && this.#waiting.size < MOST_WAITING) this.#waiting.add(url);
    return isFurther;
  }

  take({ url, run }: Move): void {
    this.#hits++;
    if (run >= CORNER_STEPS || this.#waiting.has(url)) this.#visited.add(url);
    if (run >= CORNER_STEPS || this.#loops.has(url)) this.#cornerHits++;
    this.#waiting.delete(url);
  }

  /** Pages that link only to each other. */
  addLoop(urls: Iterable<string>): void {
    for (const url of urls) this.#loops.add(url);
  }
}
