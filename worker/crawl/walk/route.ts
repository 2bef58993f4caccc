import { withoutQuery } from "../../model/walk/hit.ts";
import { type Exit, type Move, moveOn } from "./move.ts";
import { type Random, shuffled } from "./random.ts";
import { TrapBudget } from "./trap-budget.ts";

const MEAN_TRIP_HITS = 20;
const LONGEST_TRIP_HITS = 100;
const SHARE_OF_TRIPS_FROM_START = 0.5;
const MOST_BOOKMARKS = 1000;
const LARGEST_LOOP = 5;

interface Stop {
  arrival: Move;
  url: string;
  /** The most appealing first, and how many of them were tried. */
  exits: Exit[];
  tried: number;
}

/**
 * Where a walker goes next. A walk is a series of trips, each from the start or from a link seen
 * earlier. A trip takes no link twice, so nothing holds it for long, and it backs out of dead ends.
 */
export class Route {
  readonly #start: Move;
  readonly #allows: (exit: Exit) => boolean;
  readonly #random: Random;
  readonly #corners = new TrapBudget();
  /** By URL without its query, so that a thousand variants of a page are no more tempting than one. */
  readonly #visits = new Map<string, number>();
  readonly #bookmarks = new Map<string, Move>();
  readonly #taken = new Set<string>();
  #history: Stop[] = [];

  constructor(start: string, allows: (exit: Exit) => boolean, random: Random) {
    this.#start = { url: start, run: 0 };
    this.#allows = allows;
    this.#random = random;
  }

  /** The first move is to the start. */
  next(): Move {
    const goesOn = this.#taken.size < LONGEST_TRIP_HITS && this.#random() >= 1 / MEAN_TRIP_HITS;
    const move = (goesOn && this.#onward()) || this.#newTrip();
    const page = withoutQuery(move.url);
    this.#visits.set(page, (this.#visits.get(page) ?? 0) + 1);
    this.#taken.add(keyOf(move));
    this.#bookmarks.delete(move.url);
    this.#corners.take(move);
    return move;
  }

  /** Tells the route where a move led. A failure is a page without exits. */
  arrive(arrival: Move, url: string, exits: Exit[]): void {
    const stop: Stop = { arrival, url, exits: this.#byAppeal(exits), tried: 0 };
    this.#taken.add(url);
    this.#history.push(stop);
    this.#corners.addLoop(this.#closedLoop());
    const links = stop.exits.filter((exit) => exit.form === undefined && !this.#taken.has(exit.url));
    const unseen = links.find((link) => !this.#visits.has(withoutQuery(link.url)) && this.#allows(link));
    const kept = unseen ?? links.find(this.#allows);
    if (kept) this.#bookmark(moveOn(arrival, url, kept));
  }

  /** The next exit of this page or, as with the Back button, of the last one that has any left. */
  #onward(): Move | undefined {
    for (let stop = this.#history.at(-1); stop; stop = this.#history.at(-1)) {
      const exit = stop.exits[stop.tried++];
      if (!exit) this.#history.pop();
      if (!exit || this.#taken.has(keyOf(exit)) || !this.#allows(exit)) continue;
      const move = moveOn(stop.arrival, stop.url, exit);
      if (this.#corners.affords(move)) return move;
    }
    return undefined;
  }

  #newTrip(): Move {
    this.#history = [];
    this.#taken.clear();
    if (this.#random() < SHARE_OF_TRIPS_FROM_START) return this.#start;
    return (
      this.#byAppeal(this.#bookmarks.values()).find((move) => this.#corners.affords(move)) ?? this.#start
    );
  }

  /** The last few pages, if they link only to each other and the start is not among them. */
  #closedLoop(): string[] {
    for (let size = 2; size <= Math.min(LARGEST_LOOP, this.#history.length); size++) {
      const stops = this.#history.slice(-size);
      const urls = stops.flatMap(({ arrival, url }) => [arrival.url, url]);
      const staysIn = ({ exits }: Stop): boolean =>
        exits.length > 0 && exits.every(({ url }) => urls.includes(url));
      if (!urls.includes(this.#start.url) && stops.every(staysIn)) return urls;
    }
    return [];
  }

  /** The less a page was visited, the likelier it is to come first. */
  #byAppeal<Way extends Exit>(ways: Iterable<Way>): Way[] {
    const appeal = ({ url }: Way): number => (1 + (this.#visits.get(withoutQuery(url)) ?? 0)) ** -2;
    return shuffled(ways, appeal, this.#random);
  }

  #bookmark(move: Move): void {
    this.#corners.notice(move);
    this.#bookmarks.set(move.url, move);
    const [oldest = ""] = this.#bookmarks.keys();
    if (this.#bookmarks.size > MOST_BOOKMARKS) this.#bookmarks.delete(oldest);
  }
}

function keyOf({ url, form }: Exit): string {
  return form === undefined ? url : `POST ${url}`;
}
