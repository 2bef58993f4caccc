import { NONE } from "../store/crawl-index.ts";
import type { Work } from "../work.ts";
import { parseDate } from "./dates.ts";
import type { Scan } from "./scan.ts";

/** What the sitemaps say, by node. */
export interface Listing {
  /** Some sitemap lists some page. */
  exists: boolean;
  listed: Uint8Array;
  /** In ms since 1970; 0 if none is given. */
  lastmod: Float64Array;
}

export function* listingOf({ data, nodeOf }: Scan): Work<Listing> {
  const listed = new Uint8Array(data.nodeCount);
  const lastmod = new Float64Array(data.nodeCount);
  for (const { id, lane } of data.entries()) {
    yield;
    for (const { to, kind, text } of lane === "sitemaps" ? data.links(id) : []) {
      const node = nodeOf[to] ?? NONE;
      if (kind !== "listed" || node === NONE) continue;
      listed[node] = 1;
      lastmod[node] = Math.max(lastmod[node] ?? 0, parseDate(text) ?? 0);
    }
  }
  return { exists: listed.includes(1), listed, lastmod };
}
