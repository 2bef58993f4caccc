import { crawl, rulesOf } from "../../worker/crawl/crawl.ts";
import { Draft } from "../../worker/crawl/draft.ts";
import { followLinks } from "../../worker/crawl/follow.ts";
import { logIn } from "../../worker/crawl/login/log-in.ts";
import { openList } from "../../worker/crawl/open.ts";
import { hasSecrets } from "../../worker/crawl/options.ts";
import { Session, type Setup } from "../../worker/crawl/session.ts";
import { destinationOf } from "../../worker/model/destination.ts";
import type { Entry, Id } from "../../worker/model/entry.ts";
import type { CrawlEvent } from "../../worker/model/events.ts";
import type { Store } from "../../worker/model/site.ts";
import { verdictOf } from "../../worker/model/verdict.ts";
import type { ListedLink } from "./read-list.ts";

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
  const draft = new Draft(store);
  const typedInFull = new Set(links.filter(({ guessed }) => !guessed).map(({ url }) => url));
  const relisted = links.map((link) => {
    const entry = link.guessed && !typedInFull.has(link.url) ? store.find(link.url) : undefined;
    const cause = entry?.outcome.kind === "failure" ? entry.outcome.cause : undefined;
    if (!entry || (cause !== "no-tls" && cause !== "connection")) return link;
    // The guess was only a step on the way, and no URL of the user's.
    draft.edit(entry).kind = "hop";
    return { ...link, url: new URL(link.url.replace("https:", "http:")).href };
  });
  if (!store.start) return;
  const rules = rulesOf(store.start, session);
  store.apply(draft.commit(followLinks(store, draft, rules, list, { content: {}, links: relisted })));
}

async function* tryAgain(store: Store, session: Session): AsyncGenerator<CrawlEvent> {
  const draft = new Draft(store);
  const failed = new Map<Id, Entry>();
  for (const entry of store.entries()) {
    const { entry: last, outcome } = destinationOf(store, entry);
    const verdict = verdictOf(outcome, session.options.accept);
    if (entry.kind === "hop" || verdict === "ok" || verdict === "unchecked") continue;
    if (outcome.kind === "failure" && outcome.cause === "invalid-url") continue;
    failed.set(last.id, last);
    draft.enqueue(last, "resources").anchored ||= entry.anchored;
  }
  store.apply(draft.commit());
  yield* crawl(store, session);

  // After Ctrl-C, the first answer stands where no second one came.
  const { end } = store;
  store.apply({
    entries: [...failed.values()].filter(({ id }) => store.entry(id).outcome.kind === "pending"),
  });
  if (end) store.finish(end);
}
