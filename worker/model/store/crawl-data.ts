import type { Scope } from "../url/scope.ts";
import type { Content, Entry, Id, Lane, Link, Outcome, Redirected } from "./entry.ts";
import { statusOf, type Verdict, verdictOf } from "./verdict.ts";

/** The version of the graph and of the event stream. */
export const FORMAT_VERSION = 1;

/** Why a crawl ended, or `running` for a job that has not. */
export const STOPS = [
  "complete",
  "pages",
  "depth",
  "requests",
  "deadline",
  "cancelled",
  "outage",
  "running",
] as const;
export type Stop = (typeof STOPS)[number];

/** What is known once the start page has answered. */
export interface Start {
  version: typeof FORMAT_VERSION;
  url: string;
  startedAt: string;
  /** Null when a list of URLs is checked and nothing is crawled. */
  scope: Scope | null;
  /** The options in force, without secrets. */
  options: {
    accept?: number[];
    rules?: string[];
    field?: string[];
    include?: string[];
    [name: string]: unknown;
  };
  /** The sitemaps that robots.txt names. */
  sitemaps: string[];
  /** The address came without a scheme, and its host does not speak TLS. */
  noTls?: true;
  /** The pages were read from a folder, not from a server. */
  folder?: true;
}

export interface End {
  stop: Stop;
  /** Pages that were found and not visited. */
  pending: number;
  ms: number;
  /** After an outage, how the site failed. */
  outage?: string;
  /** The outage was the end of the crawl's session. */
  loggedOut?: true;
}

/** A body that was read. */
export interface Reading {
  id: Id;
  content: Content;
  links: Link[];
}

/** One step of a crawl: the entries that it added or changed, whole, and at most one body. */
export interface Commit {
  entries: Entry[];
  reading?: Reading;
  /** What analysers made of that body, by their ids. These may be large, so the engine's events leave them out. */
  artifacts?: Artifacts;
}

export type Artifacts = Record<string, string>;

/** A crawl's result so far. Findings, grades and exports are written once over this. */
export interface CrawlData {
  readonly start: Start | undefined;
  readonly end: End | undefined;
  /** How many entries there are, and how many of them are nodes. */
  readonly size: number;
  readonly nodeCount: number;
  /** In the order of their ids. */
  entries(): Iterable<Entry>;
  /** In the order of their node indexes. */
  nodes(): Iterable<Entry>;
  entry(id: Id): Entry;
  /** Looks a URL up by its `urlKey`. */
  find(url: string): Entry | undefined;
  content(id: Id): Content | undefined;
  links(id: Id): Link[];
  artifact(id: Id, name: string): string | undefined;
}

/** Whether a link with this fragment leaves an entry as it is. If one with a fragment does, all do. */
export type IdleTest = (entry: Entry, fragment: string) => boolean;

/** A crawl under way: the frontier, the seen-set and the checkpoint at once. */
export interface Store extends CrawlData {
  /** The highest turn given out so far. */
  readonly lastTurn: number;

  /**
   * The id of a link's target, if the link leaves it as it is, which most do.
   * A store on disk remembers a yes until that entry changes, so `isIdle` may depend on nothing else that does.
   */
  idleTarget(url: string, fragment: string, isIdle: IdleTest): Id | undefined;
  /** The entries of a lane that still wait, in turn, from just after a given turn. */
  pending(lane: Lane, afterTurn: number, limit: number): Entry[];
  pendingCount(lane: Lane): number;
  begin(start: Start, first: Commit): void;
  /** All or nothing. */
  apply(commit: Commit): void;
  finish(end: End): void;
}

/** Where a URL leads. A loop leads back to the URL itself, as a failure. */
interface Destination {
  entry: Entry;
  outcome: Outcome;
  redirects: Redirected[];
}

export function destinationOf(data: Pick<CrawlData, "entry">, from: Entry): Destination {
  const redirects: Redirected[] = [];
  let entry = from;
  while (entry.outcome.kind === "redirect") {
    const { to, status } = entry.outcome;
    if (redirects.some((earlier) => earlier.to === to)) {
      return { entry: from, outcome: { kind: "failure", cause: "redirect-loop", status }, redirects: [] };
    }
    redirects.push(entry.outcome);
    entry = data.entry(to);
  }
  return { entry, outcome: entry.outcome, redirects };
}

/** Where a URL's redirects end, and what came of that. Without redirects, `last` is the entry itself. */
export interface Ending extends Omit<Destination, "entry"> {
  last: Entry;
  status: number | null;
  verdict: Verdict;
}

export function endingOf(data: CrawlData, from: Entry): Ending {
  const { entry: last, outcome, redirects } = destinationOf(data, from);
  const verdict = verdictOf(outcome, data.start?.options.accept);
  return { last, outcome, redirects, status: statusOf(outcome), verdict };
}
