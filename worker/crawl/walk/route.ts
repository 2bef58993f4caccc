import { withoutQuery } from "../../model/url/scope.ts";
import { addsNoWords, isDated } from "../frontier/traps.ts";
import { type Random, shuffled } from "./random.ts";

/** One step to a similar URL is usual, as from a list to its items. Two in a row suggest a trap. */
const TRAP_STEPS = 2;

/** A link or a form on a page. */
export interface Exit {
  url: string;
  /** The body, if it is a POST. */
  form?: string;
  /** It is taken whatever its address says, unless that logs out. */
  isVouchedFor?: boolean;
}

export interface Move extends Exit {
  /** The page that the exit is on; undefined for the start. */
  from?: string;
  /** How many steps in a row led to a URL with no word that the one before lacked. */
  similarSteps: number;
}

export const startAt = (url: string): Move => ({ url, similarSteps: 0 });

/** Whether the move leads into a part of the site that may be endless, such as a calendar. */
const isInTrap = ({ similarSteps }: Move): boolean => similarSteps >= TRAP_STEPS;

/**
 * The move that takes an exit of the page at `url`, which `arrival` led to. A facet or a date is a
 * trap from the first step, and every page that is reached from within a trap counts as part of it.
 */
function moveOn(arrival: Move, url: string, exit: Exit): Move {
  const after = (similarSteps: number): Move => ({ ...exit, from: url, similarSteps });
  if (isInTrap(arrival) || arrival.from === undefined) return after(arrival.similarSteps);
  if (addsParameter(exit.url, url)) return after(TRAP_STEPS);
  if (!addsNoWords(exit.url, url)) return after(0);
  return after(isDated(exit.url) ? TRAP_STEPS : arrival.similarSteps + 1);
}

/** The same page with a longer query, as when a facet is chosen. */
function addsParameter(next: string, url: string): boolean {
  const parametersIn = (text: string): number => text.split(/[?&]/).length;
  return withoutQuery(next) === withoutQuery(url) && parametersIn(next) > parametersIn(url);
}

const SHARE = 0.2;
/** Pages that were visited before may use only half of the share, which leaves the rest for new ones. */
const SHARE_FOR_REVISITS = SHARE / 2;
const MOST_UNVISITED = 1000;

/**
 * Limits the share of a walker's hits that go to traps: closed loops, and parts of a site that look
 * endless. Once every known URL of the second kind has been visited, they had an end after all,
 * and are no longer limited.
 */
class TrapBudget {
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
