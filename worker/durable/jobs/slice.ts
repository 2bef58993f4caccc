import type { CookieJar } from "tough-cookie";
import { crawl, type Slice } from "../../crawl/crawl.ts";
import type { Transport } from "../../crawl/http/transport.ts";
import { FULL_LIMITS, type Limits } from "../../crawl/limits.ts";
import type { Session } from "../../crawl/session.ts";
import type { Store } from "../../model/site.ts";

/** A slice starts no more visits after this much, and ends when those under way have. */
const FULL_AFTER = { ms: 10_000, requests: 2000, commits: 5000 };

/** It is cut off here, short of an alarm's 15 minutes and 10,000 subrequests. What was committed stays. */
const CUT_OFF_AT = { ms: 600_000, requests: 9000 };

export function jobLimits(connections: number): Limits {
  return { ...FULL_LIMITS, bodyBytes: 10_000_000, connections, resourceWindow: 1000 };
}

/** What a job keeps in memory from one slice to the next. Losing it costs a robots.txt and the host's pace. */
export interface Connection {
  session: Session;
  cookies: CookieJar;
  meter: Meter;
}

/** Counts a slice's requests, and says when there have been too many. */
export class Meter {
  requests = 0;
  onSpent = (): void => {};

  around(transport: Transport): Transport {
    return (request) => {
      if (++this.requests >= CUT_OFF_AT.requests) this.onSpent();
      return transport(request);
    };
  }
}

/** Crawls as much as fits one invocation. */
export async function crawlSlice(
  store: Store,
  { session, meter }: Connection,
  { onCommit, ...rules }: Omit<Slice, "isFull"> & { onCommit(): void },
): Promise<void> {
  const { clock } = session;
  const beganAt = clock.now();
  let commits = 0;
  meter.onSpent = () => session.interrupt("requests");
  const cancelCutOff = clock.after(CUT_OFF_AT.ms, () => session.interrupt("deadline"));
  const isFull = (): boolean =>
    meter.requests >= FULL_AFTER.requests ||
    commits >= FULL_AFTER.commits ||
    clock.now() - beganAt >= FULL_AFTER.ms;
  try {
    for await (const event of crawl(store, session, { ...rules, isFull })) {
      if (event.type !== "commit") continue;
      commits++;
      onCommit();
    }
  } finally {
    cancelCutOff();
  }
}
