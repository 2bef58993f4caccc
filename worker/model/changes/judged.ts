import type { GraphHeader, GraphNode } from "../graph/graph.ts";
import { ruleOf } from "../rules/table.ts";
import type { Stop } from "../store/crawl-data.ts";

/** The rules of the first release, whose graphs do not name them. */
const FIRST_RULES =
  "broken missing-anchor unverified orphan soft-404 redirect-chain moved mixed-content needs-scripts truncated trap duplicate sitemap no-tls".split(
    " ",
  );

export function hasRun(kind: string, { rules = FIRST_RULES }: Pick<GraphHeader, "rules">): boolean {
  return rules.includes(kind);
}

type UrlAnswer = Pick<GraphNode, "status" | "verdict" | "truncated">;

export const isGone = ({ status }: UrlAnswer): boolean => status === 404 || status === 410;
export const isWhole = ({ verdict, truncated }: UrlAnswer): boolean => verdict === "ok" && !truncated;

/** Whether a rule that reports nothing for a page had the chance to. */
export function wasJudged(kind: string, page: UrlAnswer, stop: Stop): boolean {
  // A rule about markup reads one page. Any other may compare it with pages that were not reached.
  return isGone(page) || (isWhole(page) && (stop === "complete" || ruleOf(kind)?.inspect !== undefined));
}
