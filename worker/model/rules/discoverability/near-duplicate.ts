import { NONE } from "../../store/crawl-index.ts";
import { SimilarTexts } from "../../store/pages/similar-texts.ts";
import { faultIf } from "../observations.ts";
import type { Rule } from "../rule.ts";
import { forSearch, isContent } from "./indexing.ts";
import { localeOf } from "./translations.ts";

/** The sketch of a shorter text is too rough. */
const LEAST_WORDS = 50;

export const nearDuplicate: Rule = {
  id: "near-duplicate",
  category: "discoverability",
  label: "Page nearly the same as another",
  title: "Pages nearly the same as another",
  advice: "Merge the pages, say what sets each apart, or name one of them as canonical.",
  needs: "dom",
  comparesPages: true,
  dependsOn: "pages",
  points: 6,
  judge(crawl) {
    const { data, entryOf, indexing } = crawl;
    const texts = new SimilarTexts(data.nodeCount);
    crawl.learn((page) => {
      const { entry, content } = page;
      const node = entry.node ?? NONE;
      if (!content.sketch || (content.words ?? 0) < LEAST_WORDS || !indexing.isIndexable(node)) return;
      if (isContent(crawl, page)) texts.add(node, content.sketch, localeOf(crawl, page));
    });
    return forSearch(crawl, ({ entry }) => {
      const other = entryOf[texts.similarTo(entry.node ?? NONE) ?? NONE];
      return faultIf(other !== undefined && `Nearly the same text as ${data.entry(other).url}`);
    });
  },
};
