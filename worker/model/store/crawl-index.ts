import { append } from "../lists.ts";
import { findAnchor, isMissing } from "../url/anchors.ts";
import type { Work } from "../work.ts";
import { type CrawlData, destinationOf, endingOf, type Start } from "./crawl-data.ts";
import type { Content, Entry, EntryKind, Id, Link, Outcome } from "./entry.ts";
import { type CrawlEditions, editionsOfCrawl } from "./pages/editions.ts";
import { findIndexing, type Indexing } from "./pages/indexing.ts";
import { PageLinks, rankPages } from "./pages/page-links.ts";
import { findRoles, type PageRole, type RoleSigns } from "./pages/roles.ts";
import { type ListingSources, readListing, type SitemapListing } from "./sitemap-listing.ts";
import { statusOf, verdictOf } from "./verdict.ts";

export const NONE = -1;

/** URLs that the crawler came to by itself. No page links to them, so they are not resources. */
export const UNLINKED: ReadonlySet<EntryKind> = new Set(["hop", "probe", "sitemap", "list"]);

/** What the graph and its findings need to know across entries, small enough to hold for any site. */
export interface CrawlIndex {
  data: CrawlData;
  start: Start;
  /** By entry: the node or the resource that a link to it means, or NONE. */
  nodeOf: Int32Array;
  resourceOf: Int32Array;
  /** By node: its entry, and the URLs that redirect to it. */
  entryOf: Int32Array;
  aliases: Map<number, string[]>;
  fragments: Fragments;
  sitemaps: SitemapListing;
  editions: CrawlEditions;
  indexing: Indexing;
  links: PageLinks;
  /** By node: its PageRank, whose mean is 1. */
  rank: Float64Array;
  /** By node: what it is for. */
  roles: PageRole[];
}

interface Fragments {
  /** By node: its anchors that other pages link to. */
  used: Map<number, string[]>;
  /** By linked entry: the fragments that its page lacks. */
  missing: Map<Id, string[]>;
}

export function* indexCrawl(data: CrawlData): Work<CrawlIndex> {
  const { start } = data;
  if (!start) throw new Error("The crawl has not started");
  const nodeOf = new Int32Array(data.size).fill(NONE);
  const resourceOf = new Int32Array(data.size).fill(NONE);
  const entryOf = new Int32Array(data.nodeCount);
  const aliases = new Map<number, string[]>();
  const forListing: ListingSources = { sitemaps: [], brokenPages: [] };
  let resources = 0;
  let anchored = false;

  for (const entry of data.entries()) {
    anchored ||= entry.anchored;
    const node = entry.node ?? destinationOf(data, entry).entry.node;
    if (node !== null) nodeOf[entry.id] = node;
    else if (!UNLINKED.has(entry.kind)) resourceOf[entry.id] = resources++;
    if (node !== null && entry.node === null && entry.kind !== "probe") append(aliases, node, entry.url);
    if (entry.node !== null) entryOf[entry.node] = entry.id;
    if (entry.lane === "sitemaps") forListing.sitemaps.push(entry.id);
    if (entry.node !== null && verdictOf(entry.outcome, start.options.accept) === "broken")
      forListing.brokenPages.push(entry.id);
    if (entry.kind === "probe" && statusOf(entry.outcome) === 403) forListing.missingStatus = 403;
    yield;
  }

  const fragments = anchored ? yield* matchFragments(data) : { used: new Map(), missing: new Map() };
  const sitemaps = yield* readListing(data, nodeOf, forListing);
  const editions = yield* editionsOfCrawl(data, nodeOf, entryOf, sitemaps.alternates);
  const indexing = yield* findIndexing(data, nodeOf, sitemaps.listed, editions);
  const { links, inText, ways } = yield* linkPages(data, nodeOf, indexing);
  const rank = yield* rankPages(links);
  const roles = yield* findRoles(roleSigns(data, sitemaps, indexing, inText, ways));
  const ofEntries = { nodeOf, resourceOf, entryOf, aliases };
  return { data, start, ...ofEntries, fragments, sitemaps, editions, indexing, links, rank, roles };
}

/** Every page, stylesheet, sitemap and list that holds links, with them. */
export function* linkHolders(data: CrawlData): Generator<[Entry, Link[]]> {
  for (const entry of data.entries()) {
    const links = entry.outcome.kind === "response" ? data.links(entry.id) : [];
    if (links.length > 0) yield [entry, links];
  }
}

/** By node: how many links to pages its main text has, how long their texts are, and whether an indexable page's leads to it. */
interface TextLinks {
  counts: Int32Array;
  lengths: Int32Array;
  isTarget: Uint8Array;
}

const SPACE = 0x20;

/** The ways in which other pages lead to a page, as bits. */
const WAY = { click: 1, frame: 2 };

function* linkPages(
  data: CrawlData,
  nodeOf: Int32Array,
  { isIndexable }: Indexing,
): Work<{ links: PageLinks; inText: TextLinks; ways: Uint8Array }> {
  const { nodeCount } = data;
  const links = new PageLinks(nodeCount);
  const inText = {
    counts: new Int32Array(nodeCount),
    lengths: new Int32Array(nodeCount),
    isTarget: new Uint8Array(nodeCount),
  };
  const ways = new Uint8Array(nodeCount);
  for (const { id } of data.nodes()) {
    const node = nodeOf[id] ?? NONE;
    const isRecommending = isIndexable(node);
    const targets: number[] = [];
    let [count, length] = [0, 0];
    for (const { to, kind, region, text, rel } of data.links(id)) {
      if (kind !== "page") continue;
      const target = nodeOf[to] ?? NONE;
      targets.push(target);
      if (target !== NONE && target !== node)
        ways[target] = (ways[target] ?? 0) | (rel === "frame" ? WAY.frame : WAY.click);
      if (region !== "content") continue;
      count++;
      for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) !== SPACE) length++;
      if (isRecommending && target !== NONE) inText.isTarget[target] = 1;
    }
    links.add(targets);
    inText.counts[node] = count;
    inText.lengths[node] = length;
    yield;
  }
  return { links, inText, ways };
}

function* roleSigns(
  data: CrawlData,
  sitemaps: SitemapListing,
  indexing: Indexing,
  { counts, lengths, isTarget }: TextLinks,
  ways: Uint8Array,
): Generator<RoleSigns> {
  for (const entry of data.nodes()) {
    const node = entry.node ?? NONE;
    const length = indexing.textLengths[node] ?? NONE;
    yield {
      url: entry.url,
      verdict: endingOf(data, entry).verdict,
      depth: entry.depth,
      noindex: indexing.noindex[node] === 1,
      isInSitemap: sitemaps.listAnyPage ? Boolean(sitemaps.listed[node]) : undefined,
      isLinkedFromText: isTarget[node] === 1,
      isOnlyFramed: ways[node] === WAY.frame,
      isFragment: !ways[node] && lacksHead(data.content(entry.id)),
      text:
        length === NONE ? undefined : { length, links: counts[node] ?? 0, linkedLength: lengths[node] ?? 0 },
    };
  }
}

function lacksHead({ title, lang, description, canonical }: Content = {}): boolean {
  return title === "" && !lang && !description && !canonical;
}

/** By entry: the fragments that the links to it have. */
export function* linkedFragments(data: CrawlData): Work<Map<Id, Set<string>>> {
  const wanted = new Map<Id, Set<string>>();
  for (const [, links] of linkHolders(data)) {
    for (const { to, fragment } of links) {
      if (fragment && !wanted.get(to)?.add(fragment)) wanted.set(to, new Set([fragment]));
    }
    yield;
  }
  return wanted;
}

/** Whether all of a page's anchors were seen, so that any other is missing. */
export function showsAnchors(outcome: Outcome, { anchors, scripted, moreAnchors }: Content = {}): boolean {
  return (
    anchors !== undefined && outcome.kind === "response" && !outcome.truncated && !scripted && !moreAnchors
  );
}

function* matchFragments(data: CrawlData): Work<Fragments> {
  const wanted = yield* linkedFragments(data);
  const used = new Map<number, string[]>();
  const missing = new Map<Id, string[]>();
  for (const [id, fragments] of wanted) {
    yield;
    const { entry, outcome, redirects } = destinationOf(data, data.entry(id));
    const content = data.content(entry.id);
    if (!content?.anchors || redirects.some((redirect) => redirect.fragment !== undefined)) continue;
    const anchors = new Set(content.anchors);
    const complete = showsAnchors(outcome, content);
    for (const fragment of fragments) {
      const anchor = findAnchor(anchors, fragment);
      if (anchor !== undefined && entry.node !== null) append(used, entry.node, anchor);
      if (complete && isMissing(anchors, fragment)) append(missing, id, fragment);
    }
  }
  return { used, missing };
}
