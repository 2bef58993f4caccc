import type { GraphNode } from "./graph.ts";

export type IndexingObstacle = "status" | "noindex" | "copy" | "canonical" | "not HTML";

/** What keeps a page out of search engines. Nothing if it is indexable, or if its graph does not say. */
export function whyNotIndexable(node: GraphNode): IndexingObstacle | undefined {
  if (node.indexable !== false) return undefined;
  if (node.status !== 200 || node.verdict !== "ok") return "status";
  if (node.noindex) return "noindex";
  if (node.copyOf !== undefined) return "copy";
  return node.canonical ? "canonical" : "not HTML";
}
