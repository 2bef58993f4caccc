// Shows a crawl to the search for editions.

import type { Edition } from "../../editions/edition.ts";
import { type Editions, findEditions } from "../../editions/find.ts";
import { type LinkingPage, offeredEditions } from "../../editions/follow.ts";
import { fullTagOf } from "../../editions/marks.ts";
import type { SiteLink, SitePage } from "../../editions/site.ts";
import { HREFLANG_TEXT, hreflangOf } from "../../editions/switchers.ts";
import type { Work } from "../../work.ts";
import type { CrawlData } from "../crawl-data.ts";
import type { Alternate } from "../facts.ts";
import { verdictOf } from "../verdict.ts";
import { similarity } from "./sketch.ts";

/** A crawl that kept to one edition learns of the others from the switchers of so many of its first pages. */
const PAGES_ASKED = 20;

/** `nodeOf` gives the node that a link to an entry means, and `alternates` what sitemaps say of each node. */
export function* editionsOfCrawl(
  data: CrawlData,
  nodeOf: Int32Array,
  entryOf: Int32Array,
  alternates: Map<number, Alternate[]>,
): Work<Editions> {
  const pages: SitePage[] = [];
  for (const { id, url, outcome } of data.nodes()) {
    const content = verdictOf(outcome) === "ok" ? data.content(id) : undefined;
    pages.push({
      url,
      works: Boolean(content),
      lang: content?.lang,
      heading: content?.heading ?? content?.title,
    });
    yield;
  }

  function linksOf(node: number): SiteLink[] {
    const links: SiteLink[] = [];
    for (const link of pages[node]?.works ? data.links(entryOf[node] ?? 0) : []) {
      const { to, kind, text, rel } = link;
      if (kind === "page" || hreflangOf(link)) links.push({ to: nodeOf[to] ?? -1, text, rel });
    }
    for (const [code, url] of alternates.get(node) ?? [])
      links.push({
        to: nodeOf[data.find(url)?.id ?? -1] ?? -1,
        text: HREFLANG_TEXT + code,
        rel: "alternate",
      });
    return links;
  }
  function compare(...nodes: [number, number]): number {
    const [a, b] = nodes.map((node) => data.content(entryOf[node] ?? 0)?.sketch);
    return a && b ? similarity(a, b) : 0;
  }

  const { edition } = data.start?.options ?? {};
  const asked = typeof edition === "string" && edition.toLowerCase() !== "all" ? edition : undefined;
  const editions = yield* findEditions({ pages, linksOf, similarity: compare, asked });
  if (!asked) return editions;
  const first = [...entryOf.subarray(0, PAGES_ASKED)].map((id) => linkingPageOf(data, id));
  const leftOut = offeredEditions(first).filter(({ url }) => (nodeOf[data.find(url)?.id ?? -1] ?? -1) < 0);
  const list = withOffered(editions.list, leftOut);
  // A site's only edition is listed if it was asked for by name, so that the name can be checked.
  return { ...editions, list: list.length === 1 && asked === "start" ? [] : list };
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
