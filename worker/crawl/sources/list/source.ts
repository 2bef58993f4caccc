import { destinationOf, type Store } from "../../../model/store/crawl-data.ts";
import { type Entry, type Id, LIST } from "../../../model/store/entry.ts";
import type { CrawlEvent } from "../../../model/store/events.ts";
import { verdictOf } from "../../../model/store/verdict.ts";
import { overHttp } from "../../../model/url/parse-url.ts";
import { CommitBuilder } from "../../frontier/commit-builder.ts";
import { crawlPolicyOf } from "../../frontier/crawl.ts";
import { followLinks } from "../../frontier/follow.ts";
import { logIn } from "../../login/log-in.ts";
import { hasSecrets } from "../../options/access.ts";
import type { FoundLink } from "../../parse/found-links.ts";
import type { ParsedBody } from "../../parse/parsed-body.ts";
import { excludingFilter } from "../../visit/excluded-links.ts";
import type { Session, Setup } from "../../visit/session.ts";
import { begin, mayLackTls, startOf } from "../open.ts";
import { outlastOutages } from "../outlast-outages.ts";
import type { Source } from "../source.ts";
import type { TypedAddress } from "./typed-address.ts";

/** A slow host keeps every connection it is given, so a list needs enough to go round. */
const CONNECTIONS = 512;

/**
 * Requests a list's URLs and crawls nothing. Those that failed are tried once more at the end, when their
 * hosts may have recovered. Findings give `name` as their place, and `origin` gets the credentials.
 */
export function listSource(name: string, links: ListedLink[], origin?: string): Source {
  return {
    prepare: (setup) => ({ ...setup, origin, limits: { ...setup.limits, connections: CONNECTIONS } }),
    async open(store, session) {
      if (origin) await logIn(session, `${origin}/`);
      return openList(store, session, name, links);
    },
    async *crawl(store, session, setup) {
      yield* outlastOutages(store, session, setup);
      if (!session.interruption && !hasSecrets(session.options)) {
        const next = forNextPass(store, setup);
        fallBackToHttp(store, session, links);
        yield* outlastOutages(store, session, next);
      }
      if (!session.interruption) yield* tryAgain(store, session, forNextPass(store, setup));
    },
  };
}

/** A host that has been waited for in vain is not waited for again. Call this before a commit clears the crawl's end. */
function forNextPass({ end }: Store, setup: Setup): Setup {
  return end?.stop === "outage" ? { ...setup, outageMs: 0 } : setup;
}

/** Lists URLs again with http, but only where https was our guess and the host does not speak it. */
function fallBackToHttp(store: Store, session: Session, links: ListedLink[]): void {
  const list = store.entry(LIST);
  const builder = new CommitBuilder(store);
  const typedInFull = new Set(links.filter(({ guessed }) => !guessed).map(({ url }) => url));
  const relisted = links.map((link) => {
    const entry = link.guessed && !typedInFull.has(link.url) ? store.find(link.url) : undefined;
    if (!entry || !mayLackTls(entry.outcome)) return link;
    // The guess was only a step on the way, and no URL of the user's.
    builder.edit(entry).kind = "hop";
    return { ...link, url: overHttp(link.url) };
  });
  if (!store.start) return;
  const policy = crawlPolicyOf(store.start, session);
  store.apply(builder.commit(followLinks(store, builder, policy, list, listBody(session, relisted))));
}

async function* tryAgain(store: Store, session: Session, setup: Setup): AsyncGenerator<CrawlEvent> {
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
  yield* outlastOutages(store, session, setup);

  // After Ctrl-C or an outage, the first answer stands where no second one came.
  const { end } = store;
  store.apply({
    entries: [...failed.values()].filter(({ id }) => store.entry(id).outcome.kind === "pending"),
  });
  if (end) store.finish(end);
}

export type ListedLink = FoundLink & TypedAddress;

/** Begins a store whose first entry is the list itself. */
export function openList(store: Store, session: Session, name: string, links: FoundLink[]): CrawlEvent[] {
  const start = startOf(session, name);
  const builder = new CommitBuilder(store);
  const list = builder.add(name, "list");
  list.outcome = { kind: "response", status: 200, type: "text/uri-list", bytes: null, ms: 0 };
  const reading = followLinks(store, builder, crawlPolicyOf(start, session), list, listBody(session, links));
  return begin(store, start, builder.commit(reading));
}

function listBody({ options }: Session, links: FoundLink[]): ParsedBody {
  return { content: {}, links: excludingFilter(options.exclude)(links) };
}
