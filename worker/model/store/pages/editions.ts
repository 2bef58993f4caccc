// Shows a crawl to the search for editions.

import { type Edition, findEdition, isOfOneEdition } from "../../editions/edition.ts";
import { type Editions, findEditions } from "../../editions/find.ts";
import { type LinkingPage, offeredEditions, PAGES_ASKED } from "../../editions/follow.ts";
import { fullTagOf } from "../../editions/marks.ts";
import type { Site, SiteLink, SitePage } from "../../editions/site.ts";
import { HREFLANG_TEXT, hreflangOf } from "../../editions/switchers.ts";
import type { Work } from "../../work.ts";
import type { CrawlData } from "../crawl-data.ts";
import type { Content } from "../entry.ts";
import type { Alternate } from "../facts.ts";
import { verdictOf } from "../verdict.ts";
import { similarity } from "./sketch.ts";

export interface CrawlEditions extends Editions {
  /** The crawl read the page, but was asked for another edition. That never holds for the start page. */
  isLeftOut(node: number): boolean;
}

/** `nodeOf` gives the node that a link to an entry means, and `alternates` what sitemaps say of each node. */
export function* editionsOfCrawl(
  data: CrawlData,
  nodeOf: Int32Array,
  entryOf: Int32Array,
  alternates: Map<number, Alternate[]>,
): Work<CrawlEditions> {
  const options = data.start?.options ?? {};
  const asked = isOfOneEdition(options) ? String(options.edition) : undefined;
  const editions = yield* findEditions({ ...(yield* siteOf(data, nodeOf, entryOf, alternates)), asked });
  if (!asked) return { ...editions, isLeftOut: () => false };
  const first = [...entryOf.subarray(0, PAGES_ASKED)].map((id) => linkingPageOf(data, id));
  const leftOut = offeredEditions(first).filter(({ url }) => (nodeOf[data.find(url)?.id ?? -1] ?? -1) < 0);
  const list = withOffered(editions.list, leftOut);
  const wanted = findEdition(list, asked);
  const isLeftOut = (node: number): boolean =>
    wanted !== undefined && node > 0 && (editions.of(node) ?? "") !== wanted.id;
  // A site's only edition is listed if it was asked for by name, so that the name can be checked.
  return { ...editions, list: list.length === 1 && asked === "start" ? [] : list, isLeftOut };
}

function* siteOf(
  data: CrawlData,
  nodeOf: Int32Array,
  entryOf: Int32Array,
  alternates: Map<number, Alternate[]>,
): Work<Site> {
  const pages: SitePage[] = [];
  for (const { id, url, outcome } of data.nodes()) {
    const content = verdictOf(outcome) === "ok" ? data.content(id) : undefined;
    pages.push({
      url,
      works: Boolean(content),
      isEmpty: content?.scripted,
      lang: content?.lang,
    });
    yield;
  }

  function linksOf(node: number): SiteLink[] {
    const links: SiteLink[] = [];
    for (const link of pages[node]?.works ? data.links(entryOf[node] ?? 0) : []) {
      const { to, kind, text, rel, region } = link;
      if (kind === "page" || hreflangOf(link)) links.push({ to: nodeOf[to] ?? -1, text, rel, region });
    }
    // Only a crawl whose rules need it keeps what a `Link` header says.
    const inHeader = contentOf(node).facts?.alternates?.filter(([, , line]) => !line) ?? [];
    for (const [code, url] of [...inHeader, ...(alternates.get(node) ?? [])])
      links.push({
        to: nodeOf[data.find(url)?.id ?? -1] ?? -1,
        text: HREFLANG_TEXT + code,
        rel: "alternate",
      });
    return links;
  }
  const contentOf = (node: number): Content => data.content(entryOf[node] ?? 0) ?? {};
  function compare(...nodes: [number, number]): number {
    const [a, b] = nodes.map((node) => contentOf(node).sketch);
    return a && b ? similarity(a, b) : 0;
  }
  const headingOf = (node: number): string | undefined => contentOf(node).heading ?? contentOf(node).title;
  return { pages, linksOf, headingOf, similarity: compare };
}

export function linkingPageOf(data: CrawlData, id: number): LinkingPage {
  const links = data.links(id).map((link) => ({ ...link, url: data.entry(link.to).url }));
  return { url: data.entry(id).url, lang: data.content(id)?.lang, links };
}

function withOffered(crawled: Edition[], offered: Edition[]): Edition[] {
  const list = [...crawled];
  for (const edition of offered) {
    const isKnown = ({ language, version }: Edition): boolean =>
      edition.language
        ? fullTagOf(language ?? "und") === fullTagOf(edition.language)
        : version === edition.version;
    if (!list.some(isKnown)) list.push(edition);
  }
  return list;
}
