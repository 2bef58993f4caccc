import * as z from "zod";
import type { End, Store } from "../../model/store/crawl-data.ts";
import type { CrawlEvent } from "../../model/store/events.ts";
import { crawl, endOf } from "../frontier/crawl.ts";
import { parseOptions } from "../options/options.ts";
import { seconds } from "../options/values.ts";
import { afterOutage, type OutageState, OutageWatch } from "../visit/outage.ts";
import { Session, type Setup } from "../visit/session.ts";

/** How long the command line and the library wait for a site that is down, unless they are told otherwise. */
const OUTAGE_SECONDS = 20;
const WAIT = z.object({ wait: seconds(86_400).default(OUTAGE_SECONDS) });

/** A site that hangs gets at least this long to answer, even once the wait for it is over. */
const SHORTEST_PROBE_MS = 5000;

/** Reads a user's number of seconds. `name` is how that user spells the setting. */
export function outageMsOf(wait: unknown, name: string): number {
  return 1000 * parseOptions(WAIT, { wait }, () => name).wait;
}

/**
 * Crawls an opened store, and waits for a site that goes down. Each try has a new session, since the old
 * one remembers a robots.txt that failed and a host that was given up.
 */
export async function* outlastOutages(
  store: Store,
  first: Session,
  setup: Setup,
): AsyncGenerator<CrawlEvent> {
  const [home] = store.nodes();
  const { outageMs } = setup;
  if (!home || outageMs === undefined) return yield* crawl(store, first);

  const { clock, cookies, beganAt } = first;
  let session = first;
  let state: OutageState = {};
  try {
    while (true) {
      const watch = new OutageWatch(session, home.url, state.lastGood);
      if (state.outage) await waitAndProbe(session, watch, state.outage.until, state.outage.since + outageMs);
      for await (const event of crawl(store, session, watch.visit)) {
        if (event.type === "commit") state.outage = undefined;
        yield event;
      }
      const reason = watch.reason ?? state.outage?.reason;
      if (store.end || reason === undefined) return;

      state.lastGood = watch.lastGood;
      // A crawl that does not wait gets no second session, which would renew its budget and its deadline.
      const wait = outageMs > 0 && afterOutage(state, reason, clock.now(), outageMs);
      if (!wait) return yield endInOutage(store, session, reason);
      state = { ...state, ...wait };
      session = new Session({ ...setup, cookies, beganAt });
    }
  } finally {
    if (session !== first) session.interrupt("cancelled");
  }
}

export function endInOutage(store: Store, session: Session, reason: string): CrawlEvent {
  const end: End = { ...endOf(store, session, "outage"), outage: reason };
  store.finish(end);
  return { type: "end", ...end };
}

/** Ends the session if the site is still down, or has not answered when the wait is over. */
async function waitAndProbe(
  session: Session,
  watch: OutageWatch,
  probeAt: number,
  giveUpAt: number,
): Promise<void> {
  const { clock } = session;
  await session.sleep(Math.max(Math.min(probeAt, giveUpAt) - clock.now(), 0));
  const probeMs = Math.max(giveUpAt - clock.now(), SHORTEST_PROBE_MS);
  const cancel = clock.after(probeMs, () => session.interrupt("outage"));
  await watch.isDown().finally(cancel);
}
