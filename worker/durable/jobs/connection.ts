import type { Slice } from "../../crawl/frontier/crawl.ts";
import { Cookies } from "../../crawl/http/cookies.ts";
import type { Transport } from "../../crawl/http/transport.ts";
import { FULL_LIMITS } from "../../crawl/options/limits.ts";
import { type Try, type TryResult, tryCrawl } from "../../crawl/outage/try-crawl.ts";
import { withTarget } from "../../crawl/sources/source.ts";
import type { AnalysisScheduler } from "../../crawl/visit/pipeline.ts";
import { Session, type Setup } from "../../crawl/visit/session.ts";
import { browserOf } from "../browser-binding.ts";
import { BODY_BUDGET, forgetLinks, WAITING_LINKS } from "../memory-budgets.ts";
import { settingsOf, transportOf } from "../settings.ts";
import type { JobAccess } from "./job-record.ts";

/** A shorter page is analysed in a few milliseconds. */
const LONG_PAGE = 20_000;
/** Enough for a request to pass through the Worker to the catalogue and back. */
const PAUSE_MS = 5;

/** A connection is replaced after this long, so that robots.txt is read again. */
const LIFE_MS = 3_600_000;

const JOB_LIMITS = {
  ...FULL_LIMITS,
  bodyBytes: 10_000_000,
  waitingLinks: WAITING_LINKS,
  resourceWindow: 1000,
};

/** What a job keeps in memory from one slice to the next. If it is lost, robots.txt is fetched again and pacing starts afresh. */
export interface Connection {
  session: Session;
  /** Called before each request. */
  onRequest(): void;
}

export function connect(
  env: Env,
  { target, options, cookies }: JobAccess,
  more: Partial<Setup> | undefined,
): Connection {
  const send = transportOf(env);
  const transport: Transport = (request) => {
    connection.onRequest();
    return send(request);
  };
  const limits = { ...JOB_LIMITS, connections: settingsOf(env).SITELUME_CONNECTIONS };
  const setup = {
    options,
    limits,
    transport,
    budget: BODY_BUDGET,
    cookies: new Cookies(cookies),
    throttle: throttled(),
    browser: browserOf(env),
    ...more,
  };
  const session = new Session(withTarget(target, setup));
  const connection: Connection = { session, onRequest: () => {} };
  return connection;
}

export function isUsable({ session }: Connection): boolean {
  return !session.interruption && Date.now() - session.beganAt < LIFE_MS;
}

/** Analyses long pages one at a time, with a pause before each, since a self-hosted server answers all requests on one thread. */
function throttled(): AnalysisScheduler {
  let last: Promise<unknown> = Promise.resolve();
  return (html, analysis) => {
    if (html.length < LONG_PAGE) return analysis();
    const done = last.then(() => scheduler.wait(PAUSE_MS)).then(analysis);
    last = done.catch(() => {});
    return done;
  };
}

/** Past any of these, a slice starts no more visits. It ends when the visits under way have ended. */
const FULL_AFTER = { ms: 10_000, requests: 2000, commits: 5000 };

/** Here a slice is cut off, short of an alarm's 15 minutes and 10,000 subrequests. What was committed stays. */
const CUT_OFF_AT = { ms: 600_000, requests: 9000 };

/** Crawls as much as fits one invocation, and also returns how many requests that took. */
export async function crawlSlice(
  attempt: Try,
  connection: Connection,
  { onCommit, isAbandoned }: Pick<Slice, "isAbandoned"> & { onCommit(): void },
): Promise<TryResult & { requests: number }> {
  const { session } = connection;
  const { clock } = session;
  const beganAt = clock.now();
  let requests = 0;
  let commits = 0;
  connection.onRequest = () => {
    if (++requests >= CUT_OFF_AT.requests) session.interrupt("requests");
  };
  const cancelCutOff = clock.after(CUT_OFF_AT.ms, () => session.interrupt("deadline"));
  const isFull = (): boolean =>
    requests >= FULL_AFTER.requests ||
    commits >= FULL_AFTER.commits ||
    clock.now() - beganAt >= FULL_AFTER.ms;
  try {
    const events = tryCrawl({ ...attempt, slice: { isAbandoned, isFull } });
    while (true) {
      const { done, value } = await events.next();
      if (done) return { ...value, requests };
      if (value.type !== "commit") continue;
      forgetLinks(value);
      commits++;
      onCommit();
    }
  } finally {
    cancelCutOff();
  }
}
