import type { Store } from "../../model/store/crawl-data.ts";
import type { CrawlEvent } from "../../model/store/events.ts";
import type { Setup } from "../visit/session.ts";
import { Session } from "../visit/session.ts";
import { outlastOutages } from "./outlast-outages.ts";

/** What a crawl starts from: a site, a folder or a list of URLs. */
export interface Source {
  /** Fits the setup to the source. It says at least which origin, if any, gets the credentials. */
  prepare(setup: Setup): Setup;
  /** Begins an empty store. Throws a Refusal if there is nothing to crawl. */
  open(store: Store, session: Session): Promise<CrawlEvent[]>;
  /** Once the queues are empty, may fill them and crawl again. */
  goOn?(store: Store, session: Session): AsyncGenerator<CrawlEvent>;
}

/** A whole crawl of a source into an empty store. A Refusal comes before any event. */
export async function* run(store: Store, source: Source, setup: Setup): AsyncGenerator<CrawlEvent> {
  const prepared = source.prepare(setup);
  const session = new Session(prepared);
  try {
    yield* await source.open(store, session);
    yield* outlastOutages(store, session, prepared);
    if (source.goOn) yield* source.goOn(store, session);
  } finally {
    session.interrupt("cancelled");
  }
}
