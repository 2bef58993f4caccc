import { type CrawlData, destinationOf } from "../../model/store/crawl-data.ts";
import type { Failed, Responded } from "../../model/store/entry.ts";
import { describeOutcome } from "../../model/store/verdict.ts";
import type { Witness } from "./look.ts";

const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 60_000;
/** A list needs this many URLs before the failure of all of them is taken for an outage. */
const LEAST_LISTED = 3;

/** How a site went down. */
export interface Outage {
  reason: string;
  /** A page that worked, with the look of what now stands in for it. */
  standIn?: Witness;
  /** The crawl's session has ended and cannot be renewed, which no waiting will mend. */
  loggedOut?: true;
}

/** What a crawl remembers from one try to the next. */
export interface OutageState extends Pick<Outage, "standIn"> {
  /** Set while the site is down: why, since when, and when it is tried again. */
  outage?: { reason: string; since: number; until: number };
  /** The URL of the latest page that worked. */
  lastGood?: string;
}

/** Says when to try again after finding the site down. Returns undefined once there is no use in waiting. */
export function afterOutage(
  { outage, lastGood }: OutageState,
  { reason, standIn, loggedOut }: Outage,
  now: number,
  patienceMs: number,
): OutageState | undefined {
  // A crawl that does not wait gets no second session, which would renew its budget and its deadline.
  if (loggedOut || patienceMs === 0) return undefined;
  const since = outage?.since ?? now;
  // Each wait is as long as the site has been down so far, so the waits double.
  const waitMs = Math.min(Math.max(now - since, FIRST_WAIT_MS), LONGEST_WAIT_MS);
  const until = Math.min(now + waitMs, since + patienceMs);
  if (until > now) return { outage: { reason, since, until }, standIn, lastGood };
  // The last good page may itself have broken since. Before giving up, probe once more with the start page alone.
  return lastGood && !standIn ? { outage: { reason, since, until: now }, lastGood: undefined } : undefined;
}

/** Whether a request failed in a way that a whole server can. */
export function isServerFault(ending: Responded | Failed): boolean {
  return ending.status === undefined || ending.status >= 500;
}

/** If no URL of a list was answered, a scan takes an outage for likelier than that every link broke. Returns the reason. */
export function outageOfList(data: CrawlData): string | undefined {
  const reasons: string[] = [];
  for (const entry of data.entries()) {
    if (entry.kind !== "listed") continue;
    const { outcome } = destinationOf(data, entry);
    if (outcome.kind === "response" && !isServerFault(outcome)) return undefined;
    reasons.push(describeOutcome(outcome));
  }
  return reasons.length >= LEAST_LISTED ? `None of the list's URLs answered: ${reasons[0]}.` : undefined;
}
