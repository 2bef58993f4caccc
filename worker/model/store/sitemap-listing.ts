import { parseDate } from "../dates.ts";
import type { Work } from "../work.ts";
import { HEAVY_STEP } from "../work.ts";
import type { CrawlData } from "./crawl-data.ts";
import type { Id } from "./entry.ts";

/** What a crawl's sitemaps say of its pages. */
export interface SitemapListing {
  listAnyPage: boolean;
  /** By node: whether it is listed, and when it last changed, in ms since 1970, or 0. */
  listed: Uint8Array;
  lastmod: Float64Array;
  /** The pages that are listed, and broken. */
  broken: Id[];
}

/** `nodeOf` gives the node that a link to an entry means, and a negative number for none. */
export function* readListing(
  data: CrawlData,
  nodeOf: Int32Array,
  sitemaps: Id[],
  brokenPages: Id[],
): Work<SitemapListing> {
  const listed = new Uint8Array(data.nodeCount);
  const lastmod = new Float64Array(data.nodeCount);
  for (const id of sitemaps) {
    for (const { to, kind, text } of data.links(id)) {
      const node = nodeOf[to] ?? -1;
      if (kind !== "listed" || node < 0) continue;
      listed[node] = 1;
      lastmod[node] = Math.max(lastmod[node] ?? 0, parseDate(text) ?? 0);
    }
    yield HEAVY_STEP;
  }
  const broken = brokenPages.filter((id) => listed[nodeOf[id] ?? -1]);
  return { listAnyPage: listed.includes(1), listed, lastmod, broken };
}
