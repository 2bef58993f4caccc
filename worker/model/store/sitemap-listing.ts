import { parseDate } from "../dates.ts";
import { HEAVY_STEP, type Work } from "../work.ts";
import type { CrawlData } from "./crawl-data.ts";
import type { Id } from "./entry.ts";
import type { Alternate } from "./facts.ts";
import { isGone, statusOf, verdictOf } from "./verdict.ts";

const MOST_TRANSLATED_PAGES = 50_000;

/** What a crawl's sitemaps say of its pages. */
export interface SitemapListing {
  listAnyPage: boolean;
  /** By node: whether it is listed, and when it last changed, in ms since 1970, or 0. */
  listed: Uint8Array;
  lastmod: Float64Array;
  /** The pages that are listed, and broken. */
  broken: Id[];
  /** The sitemaps that failed, other than by not being there. */
  unread: string[];
  /** By node: its versions in other languages. Some are lacking if there were too many to keep. */
  alternates: Map<number, Alternate[]>;
  lacksAlternates: boolean;
}

/** Where a sitemap is looked for if robots.txt names none. */
export function usualSitemaps(url: string, prefix = ""): string[] {
  const { origin } = new URL(url);
  return [`${origin}/sitemap.xml`, `${origin}${prefix}/sitemap.xml`];
}

export interface ListingSources {
  sitemaps: Id[];
  brokenPages: Id[];
  /** Some hosts answer 403 for any address that does not exist. */
  missingStatus?: 403;
}

/** `nodeOf` gives the node that a link to an entry means, and a negative number for none. */
export function* readListing(
  data: CrawlData,
  nodeOf: Int32Array,
  { sitemaps, brokenPages, missingStatus }: ListingSources,
): Work<SitemapListing> {
  const listed = new Uint8Array(data.nodeCount);
  const lastmod = new Float64Array(data.nodeCount);
  const unread: SitemapListing["unread"] = [];
  const alternates: SitemapListing["alternates"] = new Map();
  let lacksAlternates = false;
  for (const id of sitemaps) {
    const { url, outcome } = data.entry(id);
    const status = statusOf(outcome);
    if (
      ["broken", "unverified"].includes(verdictOf(outcome)) &&
      !isGone({ status }) &&
      status !== missingStatus
    )
      unread.push(url);
    for (const { to, kind, text } of data.links(id)) {
      const node = nodeOf[to] ?? -1;
      if (kind !== "listed" || node < 0) continue;
      listed[node] = 1;
      lastmod[node] = Math.max(lastmod[node] ?? 0, parseDate(text) ?? 0);
    }
    const { translations = [], moreTranslations = false } = data.content(id) ?? {};
    const isFull = alternates.size >= MOST_TRANSLATED_PAGES;
    lacksAlternates ||= moreTranslations || isFull;
    for (const group of isFull ? [] : translations) {
      for (const page of group.pages) {
        const node = nodeOf[data.find(page)?.id ?? -1] ?? -1;
        if (node >= 0) alternates.set(node, group.alternates);
      }
    }
    yield HEAVY_STEP;
  }
  const broken = brokenPages.filter((id) => listed[nodeOf[id] ?? -1]);
  return { listAnyPage: listed.includes(1), listed, lastmod, broken, unread, alternates, lacksAlternates };
}
