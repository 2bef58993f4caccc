import type { Store } from "../../model/store/crawl-data.ts";
import { destinationOf } from "../../model/store/destination.ts";
import type { Entry, Id } from "../../model/store/entry.ts";
import type { CrawlEvent } from "../../model/store/events.ts";
import { verdictOf } from "../../model/store/verdict.ts";
import { CommitBuilder } from "../frontier/commit-builder.ts";
import { crawl, crawlPolicyOf } from "../frontier/crawl.ts";
import { followLinks } from "../frontier/follow.ts";
import { logIn } from "../login/log-in.ts";
import { hasSecrets } from "../options/options.ts";
import type { FoundLink } from "../parse/found-links.ts";
import { Session, type Setup } from "../visit/session.ts";
import type { TypedAddress } from "./list/typed-address.ts";
import { openList } from "./open.ts";

const LIST: Id = 0;
/** A slow host keeps every connection it is given, so a list needs enough to go round. */
const CONNECTIONS = 512;

/** Requests a list's URLs, and those that failed once more at the end, when their hosts may have recovered. */
export async function* crawlList(
  store: Store,
  name: string,
  links: ListedLink[],
  setup: Setup,
): AsyncGenerator<CrawlEvent> {
  const session = new Session({ ...setup, limits: { ...setup.limits, connections: CONNECTIONS } });
  try {
    if (setup.origin) await logIn(session, `${setup.origin}/`);
    yield* openList(store, session, name, links);
    yield* crawl(store, session);
    if (!session.interruption && !hasSecrets(setup.options)) {
      fallBackToHttp(store, session, links);
      yield* crawl(store, session);
    }
    if (!session.interruption) yield* tryAgain(store, session);
  } finally {
    session.interrupt("cancelled");
  }
}

/** As for a target: only where https was our guess and the host does not speak it. */
function fallBackToHttp(store: Store, session: Session, links: ListedLink[]): void {
  const list = store.entry(LIST);
  const builder = new CommitBuilder(store);
  const typedInFull = new Set(links.filter(({ guessed }) => !guessed).map(({ url }) => url));
  const relisted = links.map((link) => {
    const entry = link.guessed && !typedInFull.has(link.url) ? store.find(link.url) : undefined;
    const cause = entry?.outcome.kind === "failure" ? entry.outcome.cause : undefined;
    if (!entry || (cause !== "no-tls" && cause !== "connection")) return link;
    // The guess was only a step on the way, and no URL of the user's.
    builder.edit(entry).kind = "hop";
    return { ...link, url: new URL(link.url.replace("https:", "http:")).href };
  });
  if (!store.start) return;
  const rules = crawlPolicyOf(store.start, session);
  store.apply(builder.commit(followLinks(store, builder, rules, list, { content: {}, links: relisted })));
}

async function* tryAgain(store: Store, session: Session): AsyncGenerator<CrawlEvent> {
  const builder = new CommitBuilder(store);
  const failed = new Map<Id, Entry>();
  for (const entry of store.entries()) {
    const { entry: last, outcome } = destinationOf(store, entry);
    const verdict = verdictOf(outcome, session.options.accept);
    if (entry.kind === "hop" || verdict === "ok" || verdict === "unchecked") continue;
    if (outcome.kind === "failure" && outcome.cause === "invalid-url") continue;
    failed.set(last.id, last);
    builder.enqueue(last, "resources").anchored ||= entry.anchored;
  }
  store.apply(builder.commit());
  yield* crawl(store, session);

  // After Ctrl-C, the first answer stands where no second one came.
  const { end } = store;
  store.apply({
    entries: [...failed.values()].filter(({ id }) => store.entry(id).outcome.kind === "pending"),
  });
  if (end) store.finish(end);
}

export type ListedLink = FoundLink & TypedAddress;
