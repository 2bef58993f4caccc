import type { Editions } from "../../editions/find.ts";
import { fingerprint } from "../../fingerprint.ts";
import { Roots } from "../../roots.ts";
import type { Work } from "../../work.ts";
import type { CrawlData } from "../crawl-data.ts";
import type { Content, Entry } from "../entry.ts";
import { isPageType } from "../page-types.ts";
import { type Canonicals, type DeclaredCanonicals, resolveCanonicals, withoutEnding } from "./canonicals.ts";
import { similarity } from "./sketch.ts";

/** What a search engine would make of a crawl's pages. Pages are given by their nodes. */
export interface Indexing {
  canonicals: Canonicals;
  /** The page that a page is a copy of, which is itself no copy. */
  copyOf(node: number): number | undefined;
  /** A 200 of HTML with no noindex, whose canonical link is absent, ignored or itself, and that is no copy. */
  isIndexable(node: number): boolean;
  /** By node: whether it says noindex, and the length of its main text, or -1. */
  noindex: Uint8Array;
  textLengths: Int32Array;
}

/** A few numbers for each node. They are empty for one that is not a 200 of HTML. */
interface PageNumbers extends Pick<Indexing, "noindex" | "textLengths"> {
  entries: Int32Array;
  textKeys: Float64Array;
  /** See `standingOf`. */
  standings: Uint8Array;
  declared: DeclaredCanonicals;
}

/** What speaks for a page as the original among those with its text. Each outweighs all that follow it. */
const STANDING = { allowsIndexing: 32, start: 16, namesItself: 8, listed: 4, noQuery: 2, works: 1 };

/** `nodeOf` gives the node that a link to an entry means, and `listed` says which nodes a sitemap names. */
export function* findIndexing(
  data: CrawlData,
  nodeOf: Int32Array,
  listed: Uint8Array,
  editions: Editions,
): Work<Indexing> {
  const { entries, textKeys, standings, noindex, textLengths, declared } = yield* readPages(
    data,
    listed,
    editions,
  );
  const canonicals = yield* resolveCanonicals(data, nodeOf, declared);
  const contentOf = (node: number): Content => data.content(entries[node] ?? 0) ?? {};

  // Copies may name each other in chains and circles, and each ends at one original.
  const copies = new Roots();
  for (const [node, target] of canonicals.named) {
    standings[node] = (standings[node] ?? 0) & ~STANDING.allowsIndexing;
    const isTwin = editions.audienceOf(node) !== editions.audienceOf(target);
    if (standings[target] && !isTwin && isNearCopy(contentOf(node), contentOf(target)))
      copies.join(node, target);
    yield;
  }

  const originals = new Map<number, number>();
  textKeys.forEach((key, node) => {
    if (key && (standings[node] ?? 0) > (standings[originals.get(key) ?? -1] ?? 0)) originals.set(key, node);
  });
  textKeys.forEach((key, node) => {
    copies.join(node, originals.get(key) ?? node);
  });

  const copyOf = (node: number): number | undefined => copies.rootAbove(node);
  const isIndexable = (node: number): boolean =>
    (standings[node] ?? 0) >= STANDING.allowsIndexing && copyOf(node) === undefined;
  return { canonicals, copyOf, isIndexable, noindex, textLengths };
}

function* readPages(data: CrawlData, listed: Uint8Array, editions: Editions): Work<PageNumbers> {
  const entries = new Int32Array(data.nodeCount);
  const textKeys = new Float64Array(data.nodeCount);
  const standings = new Uint8Array(data.nodeCount);
  const noindex = new Uint8Array(data.nodeCount);
  const textLengths = new Int32Array(data.nodeCount).fill(-1);
  const declared: DeclaredCanonicals = { others: [], count: 0, pages: 0 };
  for (const entry of data.nodes()) {
    yield;
    const { id, node, url, outcome } = entry;
    const works =
      outcome.kind === "response" && outcome.status === 200 && isPageType(outcome.type) && !outcome.walled;
    const content = works && data.content(id);
    if (!content || node === null) continue;
    entries[node] = id;
    textKeys[node] = textKeyOf(url, content, editions.audienceOf(node));
    standings[node] = standingOf(entry, content, Boolean(listed[node]));
    textLengths[node] = content.textLength ?? -1;
    if (content.noindex) noindex[node] = 1;

    const { canonical } = content;
    declared.pages++;
    if (canonical) declared.count++;
    if (canonical && canonical !== url) declared.others.push({ node, url, canonical });
  }
  return { entries, textKeys, standings, noindex, textLengths, declared };
}

function standingOf({ url, node }: Entry, { noindex, canonical }: Content, isListed: boolean): number {
  return (
    (noindex ? 0 : STANDING.allowsIndexing) +
    (node === 0 ? STANDING.start : 0) +
    (canonical === url ? STANDING.namesItself : 0) +
    (isListed ? STANDING.listed : 0) +
    (url.includes("?") ? 0 : STANDING.noQuery) +
    STANDING.works
  );
}

/** Shorter texts are too often alike by chance. */
const LEAST_TEXT = 100;
/** A shorter text may be only a notice or a caption, so the titles must be the same too. */
const TELLING_TEXT = 400;
/** How like the page that its canonical link names a page must be, with the same title and with another. */
const LEAST_SIMILARITY = { sameTitle: 0.7, otherTitle: 0.9 };

/** A number that is equal for pages with the same main text and audience, and for a short text only in one file. */
function textKeyOf(url: string, content: Content, audience: string): number {
  const { textHash, textLength = 0, title, heading = title } = content;
  if (textHash === undefined) return 0;
  if (textLength < LEAST_TEXT) return fingerprint(`${audience} ${textHash} ${title} ${withoutEnding(url)}`);
  return fingerprint(`${audience} ${textHash} ${textLength} ${textLength < TELLING_TEXT ? title : heading}`);
}

export function hasSameText(a: Content, b: Content): boolean {
  return a.textHash !== undefined && a.textHash === b.textHash && a.textLength === b.textLength;
}

/** Whether a page is nearly the same as the one that its canonical link names. */
function isNearCopy(page: Content, named: Content): boolean {
  const hasSameTitle = page.title === named.title;
  if (!page.words || !page.sketch || !named.sketch) return hasSameTitle && hasSameText(page, named);
  const least = hasSameTitle ? LEAST_SIMILARITY.sameTitle : LEAST_SIMILARITY.otherTitle;
  return similarity(page.sketch, named.sketch) >= least;
}
