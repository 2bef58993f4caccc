import { NONE } from "../../store/crawl-index.ts";
import { faultIf } from "../observations.ts";
import type { Page, Rule, RuleContext } from "../rule.ts";
import { hasReadSitemaps } from "./indexing.ts";

export const sitemapNonIndexable: Rule = {
  id: "sitemap-non-indexable",
  category: "discoverability",
  label: "Listed page that cannot be indexed",
  title: "Pages in a sitemap that cannot be indexed",
  advice: "List only the pages that search engines should show, each at its canonical address.",
  applies: hasReadSitemaps,
  comparesPages: true,
  dependsOn: "pages",
  points: 6,
  judge: (crawl) => (page) =>
    crawl.sitemaps.listed[page.entry.node ?? NONE] ? faultIf(whyNotIndexable(crawl, page)) : undefined,
};

function whyNotIndexable({ data, entryOf, indexing }: RuleContext, { entry, content }: Page): string | false {
  const node = entry.node ?? NONE;
  if (content.noindex) return "It says noindex";
  if (indexing.canonicals.named.has(node)) return `Its canonical link names ${content.canonical}`;
  const original = entryOf[indexing.copyOf(node) ?? NONE];
  return original !== undefined && `It is a copy of ${data.entry(original).url}`;
}
