import { NONE } from "../../store/crawl-index.ts";
import { verdictOf } from "../../store/verdict.ts";
import { againstThePage } from "../observations.ts";
import type { CrawledUrl, Fault, Rule } from "../rule.ts";
import { isOutOfSight } from "./indexing.ts";

export const orphan: Rule = {
  id: "orphan",
  category: "discoverability",
  label: "Page that no link leads to",
  title: "Pages that no link leads to",
  advice: "Link to the page, or retire it and take it out of the sitemap.",
  plural: "orphans",
  byDefault: true,
  comparesPages: true,
  dependsOn: "pages",
  points: 15,
  // No click leads anywhere from a sitemap that is the start.
  applies: ({ data }) => data.entry(0).lane !== "sitemaps",
  judge: againstThePage,
  find(crawl) {
    const { data, indexing, files, learn } = crawl;
    // Search engines count a link to a copy for its original.
    const reachedByCopy = new Set<number | undefined>();
    learn(({ entry: { node, depth } }) => {
      if (node !== null && depth !== null) reachedByCopy.add(indexing.canonicals.named.get(node));
    });
    const reportedFiles = new Set<string>();

    function isOrphan(page: CrawledUrl): boolean {
      const { node, url, depth, parent, outcome } = page.entry;
      if (node === null || depth !== null || verdictOf(outcome) !== "ok") return false;
      // A page that another orphan links to is mended along with that one.
      const isFoundByAPage = parent !== null && data.entry(parent).node !== null;
      if (isFoundByAPage || reachedByCopy.has(node) || isOutOfSight(crawl, page)) return false;
      // One file may have several addresses.
      const file = files?.fileOf(url) ?? url;
      if (reportedFiles.has(file)) return false;
      reportedFiles.add(file);
      return true;
    }

    return (page) => {
      const { entry } = page;
      // Only a complete crawl can know that nothing leads to a page or a file.
      if (data.end?.stop !== "complete") return undefined;
      if (entry.node === 0) return files?.unlinked().map(unlinkedFile);
      return isOrphan(page) && { entry, message: "No click from the start leads to this page" };
    };
  },
};

/** A script may still load it, so this is only a hint. */
function unlinkedFile(url: string): Fault {
  const message = "No page or stylesheet links to this file";
  return { entry: { id: NONE, url, kind: "file" }, severity: "info", message, places: [] };
}
