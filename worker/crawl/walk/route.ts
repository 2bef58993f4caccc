import { withoutQuery } from "../../model/url/scope.ts";
import { type Exit, type Move, moveOn, startAt } from "./move.ts";
import { type Random, shuffled } from "./random.ts";
import { TrapBudget } from "./trap-budget.ts";

const MEAN_ROUND_HITS = 20;
const LONGEST_ROUND_HITS = 100;
const SHARE_OF_ROUNDS_FROM_START = 0.5;
const MOST_BOOKMARKS = 1000;
const LARGEST_LOOP = 5;

interface HistoryEntry {
  arrival: Move;
  url: string;
  /** In the order in which they are to be tried, and how many of them have been. */
  exits: Exit[];
  tried: number;
}

/**
 * Chooses where a walker goes next. A walk is a series of rounds of random length. Each begins at
 * the start page or at a bookmark, which is a link that was seen earlier and not taken. A round
 * takes no link twice, so no loop holds it for long, and it goes back when it meets a dead end.
 */
export class Route {
  readonly #start: Move;
  readonly #allows: (exit: Exit) => boolean;
  readonly #random: Random;
  readonly #traps = new TrapBudget();
  /** Counted by URL without its query, so that a thousand variants of a page do not each count as unvisited. */
  readonly #visits = new Map<string, number>();
  readonly #bookmarks = new Map<string, Move>();
  /** The exits taken and the pages reached in this round. */
  readonly #taken = new Set<string>();
  #history: HistoryEntry[] = [];

  constructor(start: string, allows: (exit: Exit) => boolean, random: Random) {
    this.#start = startAt(start);
    this.#allows = allows;
    this.#random = random;
  }

  /** The first move is to the start. */
  next(): Move {
    const goesOn = this.#taken.size < LONGEST_ROUND_HITS && this.#random() >= 1 / MEAN_ROUND_HITS;
    const move = (goesOn && this.#nextExit()) || this.#newRound();
    const page = withoutQuery(move.url);
    this.#visits.set(page, (this.#visits.get(page) ?? 0) + 1);
    this.#taken.add(keyOf(move));
    this.#bookmarks.delete(move.url);
    this.#traps.spend(move);
    return move;
  }

  /** Records where a move led, and bookmarks one link there. A hit that failed has no exits. */
  arrive(arrival: Move, url: string, exits: Exit[]): void {
    const page: HistoryEntry = { arrival, url, exits: this.#inRandomOrder(exits), tried: 0 };
    this.#taken.add(url);
    this.#history.push(page);
    this.#traps.addLoop(this.#closedLoop());
    const links = page.exits.filter((exit) => exit.form === undefined && !this.#taken.has(exit.url));
    const unseen = links.find((link) => !this.#visits.has(withoutQuery(link.url)) && this.#allows(link));
    const kept = unseen ?? links.find(this.#allows);
    if (kept) this.#bookmark(moveOn(arrival, url, kept));
  }

  /** The next exit of this page or, as with the Back button, of the last one that has any left. */
  #nextExit(): Move | undefined {
    for (let page = this.#history.at(-1); page; page = this.#history.at(-1)) {
      const exit = page.exits[page.tried++];
      if (!exit) this.#history.pop();
      if (!exit || this.#taken.has(keyOf(exit)) || !this.#allows(exit)) continue;
      const move = moveOn(page.arrival, page.url, exit);
      if (this.#traps.affords(move)) return move;
    }
    return undefined;
  }

  #newRound(): Move {
    this.#history = [];
    this.#taken.clear();
    if (this.#random() < SHARE_OF_ROUNDS_FROM_START) return this.#start;
    return (
      this.#inRandomOrder(this.#bookmarks.values()).find((move) => this.#traps.affords(move)) ?? this.#start
    );
  }

  /** The last few pages, if they link only to each other and the start is not among them. */
  #closedLoop(): string[] {
    for (let size = 2; size <= Math.min(LARGEST_LOOP, this.#history.length); size++) {
      const pages = this.#history.slice(-size);
      const urls = pages.flatMap(({ arrival, url }) => [arrival.url, url]);
      const staysIn = ({ exits }: HistoryEntry): boolean =>
        exits.length > 0 && exits.every(({ url }) => urls.includes(url));
      if (!urls.includes(this.#start.url) && pages.every(staysIn)) return urls;
    }
    return [];
  }

  /** The less a page was visited, the likelier it is to come first. */
  #inRandomOrder<Choice extends Exit>(choices: Iterable<Choice>): Choice[] {
    const weightOf = ({ url }: Choice): number => (1 + (this.#visits.get(withoutQuery(url)) ?? 0)) ** -2;
    return shuffled(choices, weightOf, this.#random);
  }

  #bookmark(move: Move): void {
    this.#traps.notice(move);
    this.#bookmarks.set(move.url, move);
    const [oldest = ""] = this.#bookmarks.keys();
    if (this.#bookmarks.size > MOST_BOOKMARKS) this.#bookmarks.delete(oldest);
  }
}

function keyOf({ url, form }: Exit): string {
  return form === undefined ? url : `POST ${url}`;
}
