import { destinationOf, type Store } from "../../model/store/crawl-data.ts";
import type { Content, Entry, TrapKind } from "../../model/store/entry.ts";
import { isRepositoryMarkdown } from "../../model/store/page-types.ts";
import { similarity } from "../../model/store/pages/sketch.ts";
import { parametersOf } from "../../model/url/query.ts";
import type { FoundLink } from "../parse/found-links.ts";
import { DEEPEST_NESTING, growsQuery, LONGEST_RUN, runKindOf, trapIn } from "./traps.ts";
import { carriesAddress, isVariant, leadsToVariant, type VisitedPage } from "./variants.ts";

/** The months of an empty calendar have fewer words than this, or share more of them. */
const OWN_TEXT = { leastWords: 100, mostShared: 0.3 };

/** An entry that a body put in a queue, and the link that did. */
export interface Queued {
  entry: Entry;
  link: FoundLink;
}

/**
 * Takes a page's new links out of the queue again if they lead into an endless space. Gives the page's `run`, which
 * counts the pages in a row, each found by the one before, that look like part of such a space.
 */
export function cutTraps(
  store: Store,
  { url, parent, outcome, content }: Entry & VisitedPage,
  links: FoundLink[],
  queued: Queued[],
  thisYear: number,
): number | undefined {
  // A repository has an end, whatever its files are named.
  if (queued.length === 0 || isRepositoryMarkdown(outcome)) return undefined;
  const page = { url, content };
  const finder: VisitedPage =
    parent === null
      ? { url, content: {} }
      : { url: store.entry(parent).url, content: store.content(parent) ?? {} };
  const startContent = (): Content => startContentOf(store) ?? content;
  const isCut = parent !== null && isVariant(page, finder, startContent);
  const isGrowing = (next: string): boolean =>
    growsQuery(finder.url, url) && growsQuery(url, next) && namesOf(next) === namesOf(url);
  const kept: Entry[] = [];
  for (const { entry, link } of queued) {
    if (isCut && link.kind === "page" && leadsToVariant(link, page, finder))
      leaveOut(entry, isGrowing(link.url) ? "growth" : "variants");
    else kept.push(entry);
  }

  const news = kept.filter((entry) => entry.kind !== "other" && !carriesAddress(entry.url, url));
  const suspected = runKindOf(
    {
      url,
      title: content.title ?? "",
      finderUrl: finder.url,
      finderTitle: finder.content.title ?? "",
      isCopy: finder.content.textHash === content.textHash,
      hasOwnText: hasOwnText(content, finder.content),
      clicks: links.filter((link) => link.kind === "page").map((link) => link.url),
      fresh: news.map((entry) => entry.url),
    },
    thisYear,
  );
  // Of a variant's filters only its pager is left. The plain list is followed to its end, and a filtered one while it has news.
  const isPlainList = isCut && parametersOf(url).length <= parametersOf(content.canonical ?? url).length + 1;
  const kind = isPlainList && suspected === "facets" ? undefined : suspected;
  const run = (finder.content.run ?? 0) + 1;
  const endless = kind && run > LONGEST_RUN[kind] ? kind : undefined;

  for (const entry of kept) {
    // A page whose query grew may be a real one, whose other links are news.
    const cut = endless === "growth" && !growsQuery(url, entry.url) ? undefined : endless;
    const trap = entry.lane === "resources" ? undefined : (cut ?? trapIn(entry.url));
    if (trap) leaveOut(entry, trap);
  }
  return kind && run;
}

/** Stylesheets and sitemaps can name new ones of their own kind without end. Gives the `run` of one that does. */
export function cutNesting(store: Store, source: Entry, queued: Queued[]): number | undefined {
  const nested = queued.filter(({ entry }) => entry.kind === "stylesheet" || entry.lane === "sitemaps");
  if (nested.length === 0) return undefined;
  const finder = source.parent === null ? undefined : store.entry(source.parent);
  const above = finder?.node === null ? store.content(finder.id)?.run : undefined;
  const run = (above ?? 0) + 1;
  if (run >= DEEPEST_NESTING) for (const { entry } of nested) leaveOut(entry, "repetition");
  return run;
}

function hasOwnText({ words = 0, sketch }: Content, finder: Content): boolean {
  if (words < OWN_TEXT.leastWords || !sketch || !finder.sketch) return false;
  return similarity(sketch, finder.sketch) <= OWN_TEXT.mostShared;
}

function namesOf(url: string): string {
  return [...new Set(new URL(url).searchParams.keys())].join("&");
}

function leaveOut(entry: Entry, trap: TrapKind): void {
  entry.outcome = { kind: "skipped", why: "trap", trap };
}

function startContentOf(store: Store): Content | undefined {
  return store.content(destinationOf(store, store.entry(0)).entry.id);
}
