import { isOnSite } from "../../url/scope.ts";
import type { Work } from "../../work.ts";
import type { CrawlData } from "../crawl-data.ts";
import type { CanonicalLink, PublishedAt } from "./published-at.ts";
import { findPublishedAt, localAddresses, withoutEnding } from "./published-at.ts";

/** In place of a node: a canonical link names an address that is no page of the crawl. */
export const ELSEWHERE = -2;

export interface Canonicals {
  /** For each node whose canonical link does not name itself: the node that it names, or ELSEWHERE. */
  named: Map<number, number>;
  publishedAt?: PublishedAt;
}

/** The canonical links that a crawl's working pages have. */
export interface DeclaredCanonicals {
  /** Those that name another address than their page's. */
  others: (CanonicalLink & { node: number })[];
  count: number;
  pages: number;
}

/** Finds the pages that canonical links mean. `nodeOf` gives the node that a link to an entry means. */
export function* resolveCanonicals(
  data: CrawlData,
  nodeOf: Int32Array,
  { others, count, pages }: DeclaredCanonicals,
): Work<Canonicals> {
  const foreign = others.filter(({ canonical }) => !isOnSite(data.start?.scope ?? null, canonical));
  // A few articles that were first published elsewhere do not make a site a preview.
  const isWidespread = foreign[0]?.node === 0 || 2 * foreign.length > pages;
  const publishedAt = isWidespread ? findPublishedAt(foreign, count) : undefined;

  const nodeAt = (url: string): number => nodeOf[data.find(url)?.id ?? -1] ?? -1;
  const named = new Map<number, number>();
  for (const { node, url, canonical } of others) {
    const local = publishedAt ? localAddresses(publishedAt, canonical) : [];
    const isItsOwnFile = local.some((address) => withoutEnding(address) === withoutEnding(url));
    const target = isItsOwnFile ? node : [canonical, ...local].map(nodeAt).find((found) => found >= 0);
    if (target !== node) named.set(node, target ?? ELSEWHERE);
    yield;
  }
  return { named, publishedAt };
}
