import { NONE } from "../../store/crawl-index.ts";
import { LEAST_RANK } from "../../store/pages/rank.ts";
import { faultIf } from "../observations.ts";
import type { Rule, RuleContext } from "../rule.ts";
import { forSearch, isContent } from "./indexing.ts";

/** A page fails if links give it less than this share of what they give the site's median page, and its average one. */
const LEAST_SHARE = 0.2;

export const lowRank: Rule = {
  id: "low-rank",
  category: "discoverability",
  label: "Page that few links favour",
  title: "Pages that few links favour",
  advice: "If the page matters, link to it from related pages, or from one that many others link to.",
  // The links that a crawl did not get to might all lead to the page.
  applies: ({ data }) => data.end?.stop === "complete",
  comparesPages: true,
  dependsOn: "pages",
  points: 3,
  judge(crawl) {
    const { ranks, median } = ranksOfOriginals(crawl);
    return forSearch(crawl, (page) => {
      // A page that no link leads to is an orphan.
      if (!page.entry.node || page.entry.depth === null || !isContent(crawl, page)) return faultIf(false);
      const rank = ranks[page.entry.node] ?? 0;
      const isLow = rank - LEAST_RANK < LEAST_SHARE * (Math.min(median, 1) - LEAST_RANK);
      return faultIf(isLow && `Rank ${rank.toFixed(2)}, where the median page has ${median.toFixed(2)}`);
    });
  },
};

/** Search engines count the links to a copy for its original. */
function ranksOfOriginals({ rank, indexing }: RuleContext): { ranks: Float64Array; median: number } {
  const ranks = rank.slice();
  rank.forEach((own, node) => {
    const original = indexing.copyOf(node) ?? NONE;
    if (original !== NONE) ranks[original] = (ranks[original] ?? 0) + own - LEAST_RANK;
  });
  const sorted = ranks.filter((_, node) => indexing.isIndexable(node)).sort();
  return { ranks, median: sorted[Math.floor(sorted.length / 2)] ?? 0 };
}
