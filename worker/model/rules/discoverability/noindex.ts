import { NONE } from "../../store/crawl-index.ts";
import { isArchive } from "../archives.ts";
import { faultIf } from "../observations.ts";
import type { Page, Rule, RuleContext } from "../rule.ts";
import { hasToolAddress, isHidden, isServiceFile } from "./indexing.ts";

export const noindex: Rule = {
  id: "noindex",
  category: "discoverability",
  label: "Page hidden from search engines",
  title: "Pages hidden from search engines",
  advice: "Remove noindex. If it is meant, have a sitemap and leave the page out of it.",
  needs: "dom",
  comparesPages: true,
  points: 40,
  judge(crawl) {
    const looksLikeContent = crawl.sitemaps.listAnyPage ? () => false : contentFinder(crawl);
    return (page) => {
      const isMeant = isServiceFile(page) || (isHidden(crawl, page) && !looksLikeContent(page));
      return faultIf(!isMeant && page.content.noindex, page.facts.lines?.noindex);
    };
  },
};

/** Where no sitemap says what should be found, that is what the text of an indexable page links to. */
function contentFinder({ data, nodeOf, indexing, learn }: RuleContext): (page: Page) => boolean {
  const recommended = new Uint8Array(data.nodeCount);
  learn(({ entry }) => {
    for (const { to, kind, region } of indexing.isIndexable(entry.node ?? NONE) ? data.links(entry.id) : []) {
      const node = nodeOf[to] ?? NONE;
      if (kind === "page" && region === "content" && node !== NONE) recommended[node] = 1;
    }
  });
  return (page) => {
    const isTool = page.entry.url.includes("?") || hasToolAddress(page) || isArchive(page);
    return !isTool && recommended[page.entry.node ?? NONE] === 1;
  };
}
