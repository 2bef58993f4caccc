import { codesIn } from "../../model/selector-names.ts";
import type { IdleTest, Reading, Store } from "../../model/store/crawl-data.ts";
import {
  type Content,
  type Crumb,
  type Entry,
  type EntryKind,
  type FollowedContent,
  hasRelation,
  type Id,
  isAsset,
  isSettled,
  LANES,
  type Link,
} from "../../model/store/entry.ts";
import { packHref, unpackHref } from "../../model/store/packed-href.ts";
import { isScheduled, waitsIn } from "../../model/store/queues.ts";
import type { FoundLink } from "../parse/found-links.ts";
import type { ParsedBody } from "../parse/parsed-body.ts";
import { actOf, hasWords, isName, type LinkAct, leftAlone } from "../visit/action-links.ts";
import type { CommitBuilder } from "./commit-builder.ts";
import { cutNesting, cutTraps, type Queued } from "./cut-traps.ts";
import type { EditionTest } from "./other-editions.ts";
import { isSitemapFile, type UrlPolicy } from "./url-policy.ts";

/** A sitemap for another host gives a finding for each of its URLs, up to this many. */
const MOST_FOREIGN_URLS = 100;

/** What decides which links a crawl follows. */
export interface CrawlPolicy {
  urls: UrlPolicy;
  remap(url: string): string;
  maxPages: number;
  thisYear: number;
}

/** Gives each of a body's links an entry, and a place in a queue if it is to be requested. */
export function followLinks(
  store: Store,
  builder: CommitBuilder,
  policy: CrawlPolicy,
  source: Entry,
  body: ParsedBody,
): Reading {
  const content = withCrawledUrls(body.content, policy);
  const found = body.links.map((link) => (link.invalid ? link : remapped(link, policy)));
  const isSitemap = source.lane === "sitemaps";
  const page = isSitemap ? undefined : { url: source.url, lang: content.lang, links: found };
  const inOtherEdition = policy.urls.otherEditions?.testFor(store, page);
  const { kept, outside } = isSitemap ? worthKeeping(found, store, policy, inOtherEdition) : { kept: found };

  const isIdle: IdleTest = (entry, fragment) => changesNothing(fragment, entry, policy.urls);
  const idle = kept.map(({ url, kind, fragment }) =>
    kind === "page" ? store.idleTarget(url, fragment, isIdle) : undefined,
  );
  // Only a link that logs out can take such a page out of its queue again.
  const { actions } = policy.urls;
  const acts = actions.among(actions.hasSession ? kept : kept.filter((_, at) => idle[at] === undefined));

  const queued: Queued[] = [];
  function follow(link: FoundLink): Id {
    const { url, kind, fragment } = link;
    const entry = builder.find(url) ?? Object.assign(builder.add(url, kind), { parent: source.id });
    if (fragment && !entry.anchored) builder.edit(entry).anchored = true;
    if (kind !== entry.kind && rank(kind) > rank(entry.kind)) builder.edit(entry).kind = kind;
    const act = acts.get(link);
    if (act) leaveAlone(builder, policy.urls, entry, act);
    else if (enqueueTarget(builder, policy.urls, { store, source, content, inOtherEdition }, link, entry))
      queued.push({ entry: builder.edit(entry), link });
    return entry.id;
  }

  const links = kept.map((link, at): Link => {
    const { kind, line, text, fragment, region, rel, href, selector } = link;
    const to = (acts.has(link) ? undefined : idle[at]) ?? follow(link);
    const followed: Link = { to, kind, line, text, fragment, region, rel, href };
    if (selector) followed.selector = selector;
    return followed;
  });

  const run =
    source.node === null
      ? cutNesting(store, source, queued)
      : cutTraps(store, { ...source, content }, found, queued, policy.thisYear);
  const up = body.up && builder.find(crawledUrl(body.up, policy));
  const followed: FollowedContent = {
    ...(outside && { outside }),
    ...(run && { run }),
    ...(up && { up: up.id }),
  };
  return {
    id: source.id,
    content: { ...content, ...followed, ...newClasses(store, source, content) },
    links,
  };
}

/** By store, so that a job which opens its store again starts afresh, and at worst stores some twice. */
const storedClasses = new WeakMap<Store, Set<string>>();
const MOST_REMEMBERED_CLASSES = 50_000;

/** Rules ask only whether any page has a class, so what is stored grows with a site's classes and not with its pages. */
function newClasses(store: Store, { node }: Entry, { classes }: Content): Pick<Content, "classes"> {
  if (classes === undefined) return {};
  if (node === null) return { classes: "" };
  const stored = storedClasses.get(store) ?? new Set<string>();
  storedClasses.set(store, stored);
  const codes = codesIn(classes).filter((code) => !stored.has(code));
  if (stored.size < MOST_REMEMBERED_CLASSES) for (const code of codes) stored.add(code);
  return { classes: codes.join("") };
}

/** Most links lead to a page that is scheduled already, or to one on another site that is not verified. */
function changesNothing(fragment: string, entry: Entry, urls: UrlPolicy): boolean {
  if (entry.kind !== "page" || (fragment && !entry.anchored)) return false;
  const { outcome } = entry;
  if (outcome.kind !== "skipped") return isScheduled(entry);
  return outcome.why === "edition" || (outcome.why === "verify" && !urls.isOnSite(entry.url));
}

/** The address under which the crawl knows a page. */
function crawledUrl(url: string, { remap, urls }: CrawlPolicy): string {
  return urls.withoutIgnored(remap(url));
}

function withCrawledUrls(read: Content, policy: CrawlPolicy): Content {
  const { canonical, trail, submenus } = read;
  const crumb = ([name, url]: Crumb): Crumb => (url ? [name, crawledUrl(url, policy)] : [name]);
  return {
    ...read,
    ...(canonical && { canonical: crawledUrl(canonical, policy) }),
    ...(trail && { trail: trail.map(crumb) }),
    ...(submenus && { submenus: submenus.map((items) => items.map(crumb)) }),
  };
}

function remapped(link: FoundLink, policy: CrawlPolicy): FoundLink {
  const url = isAsset(link.kind) ? policy.remap(link.url) : crawledUrl(link.url, policy);
  if (url === link.url) return link;
  if (link.href === undefined) return { ...link, url };
  const written = unpackHref(link.href, link.url, link.fragment);
  return { ...link, url, href: packHref(written, url, link.fragment) };
}

/** Of several ways in which a URL is named, the one that says most about it counts. */
function rank(kind: EntryKind): number {
  return isAsset(kind) ? Infinity : ["hop", "sitemap", "listed", "other", "page"].indexOf(kind);
}

/** A link that acts is not followed. If another has led to its target, that stands, unless it would log out. */
function leaveAlone(builder: CommitBuilder, urls: UrlPolicy, entry: Entry, act: LinkAct): void {
  if (isSettled(entry) || actOf(entry) === "logout") return;
  if (act !== "logout" && (waitsIn(entry) || entry.outcome.kind !== "pending")) return;
  const why = urls.refusal(entry.url, "page") ?? "action";
  builder.edit(entry).outcome = why === "action" ? leftAlone(act) : { kind: "skipped", why };
}

/** The body that holds a link. */
interface LinkSource {
  store: Store;
  source: Entry;
  content: Content;
  inOtherEdition?: EditionTest;
}

/**
 * Decides whether a link's target is requested, and in which lane. Returns true if it was put in a queue.
 * A URL is requested only once, so the target keeps the earliest lane that any link gives it: an address
 * that was first seen in a sitemap or as an image moves to the pages' lane when a click leads to it.
 */
function enqueueTarget(
  builder: CommitBuilder,
  urls: UrlPolicy,
  { store, source, content, inOtherEdition }: LinkSource,
  link: FoundLink,
  entry: Entry,
): boolean {
  if (isDecided(entry, link)) return false;
  if (link.invalid) {
    builder.edit(entry).outcome = { kind: "failure", cause: "invalid-url" };
    return false;
  }

  const queuedIn = waitsIn(entry);
  // The page that a canonical link names is read like one that a sitemap lists, even if no click leads there.
  const isCanonical = source.node !== null && hasRelation(link.rel, "canonical") && urls.isPage(entry.url);
  const kind = isCanonical ? "listed" : link.kind;
  const isVouchedFor = kind === "listed" || isName(link);
  const why =
    urls.refusal(entry.url, kind, isVouchedFor) ??
    (inOtherEdition?.(link) && urls.isPage(entry.url) ? "edition" : undefined) ??
    (urls.isNofollow(link, content) ? "nofollow" : undefined);
  if (why) {
    // Only an entry that nothing wants is marked as skipped. A later link of another kind may still want it.
    if (entry.outcome.kind === "pending" && !queuedIn) builder.edit(entry).outcome = { kind: "skipped", why };
    return false;
  }

  // A page that only waited for the sitemap's word is the child of the page that links to it.
  const hasWaited =
    link.kind === "listed" && entry.outcome.kind === "skipped" && entry.outcome.why === "action";
  const parent =
    hasWaited && entry.parent !== null && entry.parent !== source.id ? store.entry(entry.parent) : source;
  const lane = urls.lane(entry.url, kind, parent.depth !== null && !isCanonical);
  if (queuedIn && LANES.indexOf(queuedIn) <= LANES.indexOf(lane)) return false;
  // A URL that was left out as part of a trap is not requested as a resource either.
  if (lane === "resources" && entry.outcome.kind === "skipped" && entry.outcome.why === "trap") return false;
  const depth = lane === "pages" ? (parent.depth ?? 0) + 1 : null;
  Object.assign(builder.enqueue(entry, lane), { depth, parent: parent.id });
  return true;
}

/** Whether nothing that this link says can change what happens to its target. */
function isDecided(entry: Entry, link: FoundLink): boolean {
  const { outcome, lane, node, url } = entry;
  const act = actOf(entry);
  if (act) return act === "logout" || (link.kind !== "listed" && !hasWords(link));
  if (outcome.kind === "skipped") return ["robots", "private", "edition"].includes(outcome.why);
  if (waitsIn(entry) === "sitemaps") return isSitemapFile(url);
  // An index of sitemaps may name a URL that was already requested as something else, and was not read.
  const isWantedAsSitemap = link.kind === "sitemap" && lane !== "sitemaps" && node === null;
  return !isWantedAsSitemap && isScheduled(entry);
}

/** Sitemaps can name millions of URLs. Those that the crawl will never come to are counted, or dropped. */
function worthKeeping(
  links: FoundLink[],
  store: Store,
  { urls, maxPages }: CrawlPolicy,
  inOtherEdition?: EditionTest,
): { kept: FoundLink[]; outside?: number } {
  // Twice the room, since a listed URL may turn out to be a redirect or a file.
  let room = 2 * maxPages - store.pendingCount("listed");
  let foreign = 0;
  let outside = 0;
  const kept = links.filter((link) => {
    const { url, kind, invalid } = link;
    if (kind === "sitemap" || invalid || store.find(url)) return true;
    if (urls.isPage(url)) return !inOtherEdition?.(link) && room-- > 0;
    if (!urls.isOnSite(url) && foreign++ < MOST_FOREIGN_URLS) return true;
    outside++;
    return false;
  });
  return { kept, outside };
}
