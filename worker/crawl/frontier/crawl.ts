import type { End, Start, Stop, Store } from "../../model/store/crawl-data.ts";
import type { Entry, Lane } from "../../model/store/entry.ts";
import type { CrawlEvent } from "../../model/store/events.ts";
import { commitEvent } from "../../model/store/events.ts";
import type { Session } from "../visit/session.ts";
import type { Step, Visit } from "../visit/visit.ts";
import type { CrawlPolicy } from "./follow.ts";
import { withoutMirrors } from "./mirrors.ts";
import { record } from "./record.ts";
import { urlPolicyOf } from "./url-policy.ts";
import { visitPolicyFor } from "./visit-policy.ts";
import { Window } from "./window.ts";

/** How far pages are fetched ahead of the slowest one. A window of 6 takes three times as long. */
const PAGE_WINDOW = 256;
/** One of these may be an answer that is held back in case it is a stand-in. */
const VISITS_PER_CONNECTION = 4;
/** Sitemaps are large, and their links wait in memory. */
const SITEMAP_WINDOW = 2;
const PROGRESS_MS = 250;

/** Lets a driver take a crawl in parts. A part that is full or interrupted returns without an `end`. */
export interface Slice {
  /** Once true, no further visit starts. */
  isFull(): boolean;
  /** Once true, the store is not touched again. */
  isAbandoned(): boolean;
}

/** Makes a crawl's visits. If it finds an outage, the crawl returns without an `end`. */
export interface Watch {
  visit: Visit;
  outage?: object;
}

interface Run {
  store: Store;
  session: Session;
  policy: CrawlPolicy;
  visit: Visit;
  slice: Slice | undefined;
  answered: number;
  reportedAt: number;
}

export function crawlPolicyOf({ scope, startedAt, folder }: Start, { options, remap }: Session): CrawlPolicy {
  const thisYear = new Date(startedAt).getUTCFullYear();
  return { urls: urlPolicyOf(scope, options, folder), remap, maxPages: options.maxPages, thisYear };
}

/** Empties an opened store's queues: pages that clicks lead to, sitemaps, the pages that those list, and all other URLs. */
export async function* crawl(
  store: Store,
  session: Session,
  watch: Watch = session,
  slice?: Slice,
): AsyncGenerator<CrawlEvent> {
  if (!store.start) throw new Error("The store was not opened");
  const policy = crawlPolicyOf(store.start, session);
  // The start page may have decided this in an earlier session.
  session.scripts.mode ??= store.start.options.render === "auto" ? "auto" : "never";
  const visit = store.start.scope ? withoutMirrors(watch.visit, store) : watch.visit;
  const run: Run = { store, session, policy, visit, slice, answered: 0, reportedAt: session.clock.now() };

  let stop: Stop = "complete";
  // A sitemap may vouch for a page that a click leads to, and whose address seemed to act.
  for (const lane of ["pages", "sitemaps", "pages", "listed"] as const) {
    yield* drain(run, lane);
    if (slice?.isAbandoned()) return;
    if (store.pendingCount(lane) === 0) continue;
    const bound = boundAt(run, store.pending(lane, 0, 1)[0]) ?? (slice ? undefined : session.interruption);
    if (!bound) return;
    stop = bound;
    break;
  }

  session.interruptAfter(session.limits.resourcesMs);
  yield* drain(run, "resources", session.limits.resources(store.nodeCount));
  if (slice?.isAbandoned() || session.interruption === "outage" || watch.outage) return;
  if (store.pendingCount("resources") > 0) {
    if (slice && (slice.isFull() || session.interruption)) return;
    if (session.interruption === "cancelled") stop = "cancelled";
  }

  const end = endOf(store, session, stop);
  store.finish(end);
  yield { type: "end", ...end };
}

export function endOf(store: Store, session: Session, stop: Stop): End {
  const pending = store.pendingCount("pages") + store.pendingCount("listed");
  return { stop, pending, ms: Math.round(session.clock.now() - session.beganAt) };
}

/** The user's bound that keeps a waiting page from being visited. */
function boundAt({ store, session }: Run, entry: Entry | undefined): "pages" | "depth" | undefined {
  if (entry?.lane !== "pages" && entry?.lane !== "listed") return undefined;
  const { maxDepth = Infinity, maxPages } = session.options;
  if (entry.depth !== null && entry.depth > maxDepth) return "depth";
  return store.nodeCount >= maxPages ? "pages" : undefined;
}

/** Fetches a lane out of order, and commits it in order. */
async function* drain(run: Run, lane: Lane, allowance = Infinity): AsyncGenerator<CrawlEvent> {
  const { store, session, policy, visit } = run;
  const window = new Window();
  const steps = new Map<string, Promise<Step>>();
  const context = { store, urls: policy.urls, robots: session.options.robots, steps };

  while (true) {
    const room = Math.min(roomIn(window, run, lane), allowance - window.started);
    for (const entry of room > 0 ? store.pending(lane, window.turn, room) : []) {
      if (boundAt(run, entry)) break;
      window.add(entry, visit(entry.url, visitPolicyFor(entry, context)));
    }

    const { head } = window;
    if (!head) break;
    if (!head.trail) await window.wait(session.clock, PROGRESS_MS);
    if (session.clock.now() - run.reportedAt >= PROGRESS_MS) yield progress(run, window);
    if (run.slice?.isAbandoned()) return;
    const { trail } = head;
    if (!trail) continue;

    window.shift();
    const entry = store.entry(head.entry.id);
    // Pages are numbered in order, so none can follow one that was halted. Resources have no such order.
    if (trail.ending.kind === "halted" && lane === "resources") continue;
    if (trail.ending.kind === "halted" || boundAt(run, entry)) break;
    if (entry.outcome.kind === "pending") {
      const commit = record(store, policy, entry, trail);
      store.apply(commit);
      yield commitEvent(commit);
    }
    steps.delete(trail.url);
    for (const { url } of trail.redirects) steps.delete(url);
  }
  run.answered += window.answered;
}

/** How many more visits may start now. */
function roomIn(window: Window, { store, session, slice }: Run, lane: Lane): number {
  if (session.interruption || slice?.isFull() || window.weight > session.limits.waitingLinks) return 0;
  if (lane === "resources") return session.limits.resourceWindow - window.size;
  if (lane === "sitemaps") return SITEMAP_WINDOW - window.size;

  // Near the page cap the window narrows, so that few pages are fetched in vain. It stays as wide as the
  // connections if many visits turned out to be redirects or files, which do not count towards the cap.
  const { maxPages, concurrency } = session.options;
  const notPages = window.started - window.size + 1 - store.nodeCount;
  const width = Math.min(PAGE_WINDOW, Math.max(maxPages - store.nodeCount, Math.min(notPages, concurrency)));
  // Only a few visits for each connection are under way, since their weight is known only once they end.
  const underWay = window.started - window.answered;
  const wanted = VISITS_PER_CONNECTION * concurrency - underWay;
  // They start a batch at a time, which saves a store on disk most of its queries.
  return wanted < concurrency ? 0 : Math.min(width - window.size, wanted);
}

function progress(run: Run, window: Window): CrawlEvent {
  const { store, session } = run;
  run.reportedAt = session.clock.now();
  return {
    type: "progress",
    pages: store.nodeCount,
    pending: store.pendingCount("pages") + store.pendingCount("listed"),
    unchecked: store.pendingCount("resources"),
    answered: run.answered + window.answered,
  };
}
