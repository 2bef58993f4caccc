import { isInTrap, type Move } from "./move.ts";

const SHARE = 0.2;
/** Pages that were visited before may use only half of the share, which leaves the rest for new ones. */
const SHARE_FOR_REVISITS = SHARE / 2;
const MOST_UNVISITED = 1000;

/**
 * Limits the share of a walker's hits that go to traps: closed loops, and parts of a site that look
 * endless. Once every known URL of the second kind has been visited, they had an end after all,
 * and are no longer limited.
 */
export class TrapBudget {
  readonly #loops = new Set<string>();
  /** The URLs in endless-looking parts that were visited, and those that were only seen as links. */
  readonly #visited = new Set<string>();
  readonly #unvisited = new Set<string>();
  #hits = 0;
  #trapHits = 0;

  affords(move: Move): boolean {
    const isWithin = (share: number): boolean => this.#trapHits < share * this.#hits;
    if (this.#loops.has(move.url)) return isWithin(SHARE_FOR_REVISITS);
    if (!isInTrap(move)) return true;
    return this.notice(move) ? isWithin(SHARE) : this.#unvisited.size === 0 || isWithin(SHARE_FOR_REVISITS);
  }

  /** Remembers a move that leads to an unvisited URL in a trap, and says whether this is one. */
  notice(move: Move): boolean {
    const isNew = isInTrap(move) && !this.#visited.has(move.url);
    if (isNew && this.#unvisited.size < MOST_UNVISITED) this.#unvisited.add(move.url);
    return isNew;
  }

  spend(move: Move): void {
    const { url } = move;
    this.#hits++;
    if (isInTrap(move) || this.#unvisited.has(url)) this.#visited.add(url);
    if (isInTrap(move) || this.#loops.has(url)) this.#trapHits++;
    this.#unvisited.delete(url);
  }

  /** Takes pages that link only to each other. */
  addLoop(urls: Iterable<string>): void {
    for (const url of urls) this.#loops.add(url);
  }
}
