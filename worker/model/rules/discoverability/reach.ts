// How well the site's own links lead to a page.

import { NONE } from "../../store/crawl-index.ts";
import { isRepositoryMarkdown } from "../../store/page-types.ts";
import { LEAST_RANK } from "../../store/pages/page-links.ts";
import { verdictOf } from "../../store/verdict.ts";
import { withCommas } from "../../text.ts";
import {
  againstThePage,
  type CrawledUrl,
  type Fault,
  FINE,
  faultIf,
  foldAlike,
  type RuleContext,
  type RuleSpec,
} from "../rule.ts";
import { forContent, forSearch, isContent, isOutOfSight } from "./indexing.ts";

export const depth: RuleSpec = {
  id: "depth",
  label: "Page many clicks from the start",
  title: "Pages many clicks from the start",
  advice: "Link to the page from an index or a menu nearer the start.",
  dependsOn: "pages",
  points: 10,
  threshold: "clicks",
  judge: (crawl) =>
    forContent(crawl, ({ entry: { depth: clicks } }) => ({ value: clicks ?? 0, detail: `${clicks} clicks` })),
};

/** A page fails if links give it less than this share of what they give the site's median page, and its average one. */
const LEAST_SHARE = 0.2;

export const lowRank: RuleSpec = {
  id: "low-rank",
  label: "Page that few links favour",
  title: "Pages that few links favour",
  advice: "If the page matters, link to it from related pages, or from one that many others link to.",
  // The links that a crawl did not get to might all lead to the page.
  needs: "all links",
  dependsOn: "pages",
  points: 3,
  judge(crawl) {
    const { ranks, median } = ranksOfOriginals(crawl);
    return forSearch(crawl, (page) => {
      // A page that no link leads to is an orphan.
      if (page.node === 0 || page.entry.depth === null || !isContent(crawl, page)) return FINE;
      const rank = ranks[page.node] ?? 0;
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

export const orphan: RuleSpec = {
  id: "orphan",
  label: "Page that no link leads to",
  title: "Pages that no link leads to",
  advice: "Link to the page, or retire it and take it out of the sitemap.",
  plural: "orphans",
  dependsOn: "pages",
  points: 15,
  needs: "clicks",
  judge: againstThePage,
  fold: (faults) => foldAlike(faults, isChunk, unlinkedChunks),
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
      // GitHub lists every file of a repository.
      if (isRepositoryMarkdown(outcome)) return false;
      // A page that another orphan links to is mended along with that one.
      const isFoundByAPage = parent !== null && data.entry(parent).node !== null;
      if (isFoundByAPage || reachedByCopy.has(node) || isOutOfSight(crawl, page)) return false;
      if (showsNothing(crawl, page)) return false;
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

/** Such a part of a template, which may hold only scripts, is no page that a reader could miss. */
function showsNothing({ data, roles }: RuleContext, { entry, node, content }: CrawledUrl): boolean {
  if (roles[node] !== "embed" || content.textLength) return false;
  return !data.links(entry.id).some(({ kind }) => kind === "page");
}

/** A script may still load it, so this is only a hint. */
function unlinkedFile(url: string): Fault {
  const message = "No page or stylesheet links to this file";
  return { entry: { id: NONE, url, kind: "file" }, severity: "info", message, places: [] };
}

/** What a bundler writes for its scripts to load when they need it. */
function isChunk({ entry }: Fault): boolean {
  return entry.id === NONE && /\.(m?js(\.LICENSE\.txt)?|css|json|wasm)$/.test(entry.url);
}

function unlinkedChunks(chunks: Fault[]): Fault {
  const message = `No page links to ${withCommas(chunks.length)} files that a bundler's scripts may load, such as this one`;
  return { ...unlinkedFile(chunks[0]?.entry.url ?? ""), message };
}
