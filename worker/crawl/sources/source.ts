import type { Store } from "../../model/store/crawl-data.ts";
import type { CrawlEvent } from "../../model/store/events.ts";
import type { Target } from "../options/target.ts";
import { Session, type Setup } from "../visit/session.ts";
import { openSite } from "./open.ts";
import { outlastOutages } from "./outlast-outages.ts";

/** What a crawl starts from: a site, a folder or a list of URLs. */
export interface Source {
  /** Fits the setup to the source. It says at least which origin, if any, gets the credentials. */
  prepare(setup: Setup): Setup;
  /** Begins an empty store. Throws a Refusal if there is nothing to crawl. */
  open(store: Store, session: Session): Promise<CrawlEvent[]>;
  /** Crawls the opened store, if that takes more than it does for a site. */
  crawl?(store: Store, session: Session, setup: Setup): AsyncGenerator<CrawlEvent>;
}

/** A whole crawl of a source into an empty store. A Refusal comes before any event. */
export async function* run(store: Store, source: Source, setup: Setup): AsyncGenerator<CrawlEvent> {
  const prepared = source.prepare(setup);
  const session = new Session(prepared);
  try {
    yield* await source.open(store, session);
    yield* (source.crawl ?? outlastOutages)(store, session, prepared);
  } finally {
    session.interrupt("cancelled");
  }
}

export function siteSource(target: Target): Source {
  return {
    prepare: (setup) => withTarget(target, setup),
    open: (store, session) => openSite(store, session, target),
  };
}

/** Only the target's origin gets the credentials, among them any that were typed in its address. */
export function withTarget(target: Target, setup: Setup): Setup {
  const options = { ...setup.options, auth: setup.options.auth ?? target.auth };
  return { ...setup, options, origin: new URL(target.url).origin };
}
