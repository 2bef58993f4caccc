import type { Failed, Responded } from "../../model/store/entry.ts";
import { describeOutcome, describeStatus, verdictOf } from "../../model/store/verdict.ts";
import { hostOf } from "../../model/url/scope.ts";
import { HALTED } from "../http/client.ts";
import { isForPage } from "./pipeline.ts";
import type { Session } from "./session.ts";
import type { Trail, Visit, VisitPolicy } from "./visit.ts";

const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 60_000;

/** What a driver remembers from one session to the next. */
export interface OutageState {
  /** Set while the site is down: why, since when, and when it is tried again. */
  outage?: { reason: string; since: number; until: number };
  /** The URL of the latest page that worked. See `OutageWatch`. */
  lastGood?: string;
}

/** Says when to try again after finding the site down. Returns undefined once it has been down for `patienceMs`. */
export function afterOutage(
  { outage, lastGood }: OutageState,
  reason: string,
  now: number,
  patienceMs: number,
): OutageState | undefined {
  const since = outage?.since ?? now;
  // Each wait is as long as the site has been down so far, so the waits double.
  const waitMs = Math.min(Math.max(now - since, FIRST_WAIT_MS), LONGEST_WAIT_MS);
  if (now - since < patienceMs) return { outage: { reason, since, until: now + waitMs } };
  // The last good page may itself have broken since. Before giving up, probe once more with the start page alone.
  return lastGood ? { outage: { reason, since, until: now }, lastGood: undefined } : undefined;
}

/** Whether a request failed in a way that a whole server can. */
export function isServerFault(ending: Responded | Failed): boolean {
  return ending.status === undefined || ending.status >= 500;
}

/** For a request that only asks whether a server is up. */
export function probePolicy(obeysRobots: boolean): VisitPolicy {
  return {
    purpose: () => "resource",
    stopAt: () => undefined,
    obeysRobots: () => obeysRobots,
    // At a site that hangs, each request ahead in the queue would take a whole timeout.
    wrap: (client) => (request) => client({ ...request, urgent: true }),
  };
}

/**
 * Tells a broken page from a broken site. When a page fails in a way that a whole server can, two pages
 * that worked are requested again: the start page, and the latest good one, since a CDN may still be
 * serving the start page. If either fails too, the site is down.
 */
export class OutageWatch {
  /** Why the site counts as down. The session is then over, and nothing that failed is recorded. */
  reason: string | undefined;
  lastGood: string | undefined;

  readonly #session: Session;
  readonly #home: string;
  #probe: Promise<string | undefined> | undefined;

  constructor(session: Session, home: string, lastGood: string | undefined) {
    this.#session = session;
    this.#home = home;
    this.lastGood = lastGood;
  }

  readonly visit: Visit = async (url, policy) => {
    const trail = await this.#session.visit(url, policy);
    if (trail.page && isForPage(policy.purpose(trail.url))) this.lastGood = trail.url;
    if (!(await this.#trouble(trail))) return trail;
    if (await this.isDown()) return { redirects: [], url, ending: HALTED };
    // A crawl with a deadline has no time to wait for one page twice.
    const hasTimedOut = trail.ending.kind === "failure" && trail.ending.cause === "timeout";
    if (hasTimedOut && this.#session.limits.deadlineMs < Infinity && !this.#session.interruption)
      return trail;

    // The site may have come back between the failure and the probe, or have gone only just now.
    const second = await this.#session.visit(url, { ...policy, steps: undefined });
    const lost = (await this.#trouble(second)) && (await this.isDown());
    return lost ? { redirects: [], url, ending: HALTED } : second;
  };

  /** Probes the site, and ends the session if it is down. */
  async isDown(): Promise<boolean> {
    this.#probe ??= this.#ask().finally(() => {
      this.#probe = undefined;
    });
    const reason = await this.#probe;
    this.reason ??= reason;
    if (reason) this.#session.interrupt("outage");
    return this.reason !== undefined;
  }

  async #ask(): Promise<string | undefined> {
    const policy = probePolicy(this.#session.options.robots);
    for (const url of new Set([this.#home, this.lastGood ?? this.#home])) {
      const trouble = await this.#trouble(await this.#session.visit(url, policy));
      if (trouble) return trouble;
    }
    return undefined;
  }

  async #trouble({ url, ending }: Trail): Promise<string | undefined> {
    if (hostOf(url) !== hostOf(this.#home)) return undefined;
    if (ending.kind === "skipped" && ending.why === "robots") {
      const { errorStatus } = await this.#session.robots(url);
      return errorStatus ? `${describeStatus(errorStatus)} for robots.txt` : undefined;
    }
    if (ending.kind === "response" && verdictOf(ending, this.#session.options.accept) === "ok")
      return undefined;
    if (ending.kind !== "response" && ending.kind !== "failure") return undefined;
    return isServerFault(ending) || ending.status === 429 ? describeOutcome(ending) : undefined;
  }
}
