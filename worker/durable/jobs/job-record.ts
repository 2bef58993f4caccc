import { echoOptions, withoutCredentials } from "../../crawl/options/access.ts";
import type { Options } from "../../crawl/options/options.ts";
import type { Target } from "../../crawl/options/target.ts";
import type { OutageState } from "../../crawl/outage/outage.ts";
import type { Job, JobState } from "../../model/jobs/job.ts";
import type { ProblemCode } from "../../model/problem.ts";
import type { Stop, Store } from "../../model/store/crawl-data.ts";
import { iso } from "../../model/time.ts";

export interface JobRequest {
  id: string;
  target: Target;
  options: Options;
}

/** What a job needs to connect to its site. */
export type JobAccess = Pick<JobRecord, "target" | "options" | "cookies">;

/**
 * What a job stores about itself, beside the data of its crawl. Its target and options lack their credentials,
 * which `JobSecrets` keeps. Times are milliseconds since 1970.
 */
export interface JobRecord extends JobRequest, OutageState {
  /** The names of the secret options that it was given. Earlier versions did not note them. */
  credentials?: string[];
  state: JobState;
  createdAt: number;
  expiresAt?: number;
  ms: number;
  error?: string;
  code?: ProblemCode;
  /** The job failed because its site stayed down. */
  stayedDown?: true;
  /** The saved cookie jar. A stored record has one only if it is from before version 0.2. */
  cookies?: string;
  /** Slices in a row that began and never ended, with no commit between. */
  crashes: number;
  /** The store's revision when the latest slice began. */
  revision?: string;
}

/** What the graph of a job gives as its `stop`, until the crawl has ended. */
export function stopSoFar({ state, stayedDown }: JobRecord): Stop {
  if (state !== "failed") return "running";
  return stayedDown ? "outage" : "cancelled";
}

export function toJob(record: JobRecord, store: Store, live: { rate: number; ms: number }): Job {
  const { id, target, options, state, createdAt, expiresAt, error, code, outage } = record;
  return {
    id,
    url: store.start?.url ?? target.url,
    state,
    pages: store.nodeCount,
    pending: store.pendingCount("pages") + store.pendingCount("listed"),
    unchecked: store.pendingCount("resources"),
    rate: live.rate,
    ms: Math.round(record.ms + live.ms),
    options: echoOptions(options),
    credentials: record.credentials ?? [],
    createdAt: iso(createdAt),
    expiresAt: expiresAt ? iso(expiresAt) : null,
    stop: store.end?.stop,
    error,
    code,
    waiting: outage && { reason: outage.reason, since: iso(outage.since), until: iso(outage.until) },
  };
}

export function withoutSecrets({ target, options }: JobAccess): JobAccess {
  return { target: { ...target, auth: undefined }, options: withoutCredentials(options), cookies: undefined };
}

const SPAN_MS = 5000;

/** Events a second, over the last five to ten seconds. */
export class RateGauge {
  #older = { since: 0, count: 0 };
  #newer = { since: 0, count: 0 };

  restart(now: number): void {
    this.#older = { since: now, count: 0 };
    this.#newer = { since: now, count: 0 };
  }

  count(now: number): void {
    if (now - this.#newer.since > SPAN_MS) {
      this.#older = this.#newer;
      this.#newer = { since: now, count: 0 };
    }
    this.#newer.count++;
  }

  rate(now: number): number {
    const seconds = Math.max(now - this.#older.since, 1000) / 1000;
    return Math.round((10 * (this.#older.count + this.#newer.count)) / seconds) / 10;
  }
}
