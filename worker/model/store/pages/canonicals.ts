import { commonest } from "../../lists.ts";
import { originOf } from "../../url/page-address.ts";
import { hostOf, isOnSite } from "../../url/scope.ts";
import type { Work } from "../../work.ts";
import type { CrawlData } from "../crawl-data.ts";

/** In place of a node: a canonical link names an address that is no page of the crawl. */
const ELSEWHERE = -2;

export interface Canonicals {
  /** For each node whose canonical link does not name itself: the node that it names, or ELSEWHERE. */
  named: Map<number, number>;
  publishedAt?: PublishedAt;
}

/** The canonical links that a crawl's working pages have. */
export interface DeclaredCanonicals {
  /** Those that name another address than their page's. */
  others: CanonicalLink[];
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

/** The share of all canonical links that must name one other host. */
const NEARLY_ALL = 0.9;

/**
 * A preview or a build folder holds pages whose canonical links name the address that they will have.
 * They name addresses under `theirs`, and mean the same paths under `ours`.
 */
interface PublishedAt {
  theirs: string;
  ours: string;
}

interface CanonicalLink {
  node: number;
  url: string;
  canonical: string;
}

/**
 * Finds where a site is published, if that is not where it was crawled. `foreign` are its canonical links
 * to other hosts, and `all` is how many canonical links it has.
 */
function findPublishedAt(foreign: CanonicalLink[], all: number): PublishedAt | undefined {
  const host = commonest(foreign.map(({ canonical }) => hostOf(canonical)));
  const links = foreign.filter(({ canonical }) => hostOf(canonical) === host);
  if (links.length === 0 || links.length < NEARLY_ALL * all) return undefined;
  const [theirs = "", ours = ""] = commonest(links.map(basesOf)).split(" ");
  return { theirs, ours };
}

/** The addresses that a canonical link may mean on the site that was crawled, the likeliest first. */
function localAddresses({ theirs, ours }: PublishedAt, canonical: string): string[] {
  if (!`${canonical}/`.startsWith(`${theirs}/`)) return [];
  const url = ours + canonical.slice(theirs.length);
  return [url, ...spellingsOf(url)];
}

/** The addresses at which a host may serve the same file. */
export function spellingsOf(url: string): string[] {
  const bare = withoutEnding(url);
  return [bare, `${bare}/`, `${bare}.html`, `${bare}/index.html`, `${bare}/index.htm`];
}

/** `/a`, `/a/`, `/a.html` and `/a/index.html` are one file to most hosts of static sites. */
export function withoutEnding(url: string): string {
  return url.replace(/(\/index\.html?|\.html?|\/)$/, "");
}

/**
 * What is left of two addresses without the segments that they end in together, since either may lie under
 * a prefix. If they share none, the link says nothing of prefixes, and only their origins are left.
 */
function basesOf({ url, canonical }: CanonicalLink): string {
  const ours = withoutEnding(url).split("/");
  const theirs = withoutEnding(canonical).split("/");
  const origin = "https://host".split("/").length;
  const isHome = ours.length === origin;
  let shared = 0;
  for (; ours.length > origin && theirs.length > origin && ours.at(-1) === theirs.at(-1); shared++) {
    ours.pop();
    theirs.pop();
  }
  return shared > 0 || isHome
    ? `${theirs.join("/")} ${ours.join("/")}`
    : `${originOf(canonical)} ${originOf(url)}`;
}
