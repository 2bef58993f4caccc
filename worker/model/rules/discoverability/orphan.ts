import { verdictOf } from "../../store/verdict.ts";
import { againstThePage } from "../observations.ts";
import type { Rule } from "../rule.ts";
import { isHidden, isServiceFile } from "./indexing.ts";

export const orphan: Rule = {
  id: "orphan",
  category: "discoverability",
  label: "Page that no link leads to",
  title: "Pages that no link leads to",
  advice: "Link to the page, or retire it and take it out of the sitemap.",
  plural: "orphans",
  byDefault: true,
  comparesPages: true,
  points: 15,
  // No click leads anywhere from a sitemap that is the start.
  applies: ({ data }) => data.entry(0).lane !== "sitemaps",
  judge: againstThePage,
  find(crawl) {
    const { data, indexing, learn } = crawl;
    // Search engines count a link to a copy for its original.
    const reachedByCopy = new Set<number | undefined>();
    learn(({ entry: { node, depth } }) => {
      if (node !== null && depth !== null) reachedByCopy.add(indexing.canonicals.named.get(node));
    });
    return (page) => {
      const { entry } = page;
      const { node, depth, parent, outcome } = entry;
      // Only a complete crawl can know that no click leads to a page.
      if (data.end?.stop !== "complete" || node === null || depth !== null || verdictOf(outcome) !== "ok")
        return undefined;
      // A page that another orphan links to is mended along with that one.
      const isFoundByAPage = parent !== null && data.entry(parent).node !== null;
      if (isFoundByAPage || reachedByCopy.has(node) || isServiceFile(page) || isHidden(crawl, page))
        return undefined;
      return { entry, message: "No click from the start leads to this page" };
    };
  },
};
