import type { Store } from "../../model/store/crawl-data.ts";
import type { CrawlEvent } from "../../model/store/events.ts";
import { crawl } from "../frontier/crawl.ts";
import type { Target } from "../options/target.ts";
import { Session, type Setup } from "../visit/session.ts";
import { openSite } from "./open.ts";

/** A session for a target, whose origin alone gets the credentials. */
export function sessionFor(target: Target, setup: Setup): Session {
  const options = { ...setup.options, auth: setup.options.auth ?? target.auth };
  return new Session({ ...setup, options, origin: new URL(target.url).origin });
}

/** A whole crawl into an empty store. Throws a Refusal, before any event, if the start cannot be crawled. */
export async function* crawlSite(store: Store, target: Target, setup: Setup): AsyncGenerator<CrawlEvent> {
  const session = sessionFor(target, setup);
  try {
    yield* await openSite(store, session, target);
    yield* crawl(store, session);
  } finally {
    session.interrupt("cancelled");
  }
}
