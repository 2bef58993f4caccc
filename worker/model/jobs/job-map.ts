import type * as z from "zod";
import type { Graph } from "../graph/graph.ts";
import type { foldedNodeSchema, pageReportSchema, pageRowSchema, pageTextSchema } from "./schema.ts";

/** A line of a job's list of pages. Its `id` and `parent` are ids among all the job's pages. */
export type PageRow = z.infer<typeof pageRowSchema>;

/** Its `id`, `parent` and `up` are indexes into the nodes of this map, not ids among all the job's pages. */
export type FoldedNode = z.infer<typeof foldedNodeSchema>;

/** A bounded part of a large site. Every page is either a node or hidden in one. */
export interface FoldedMap extends Graph {
  nodes: FoldedNode[];
}

/** How many pages one request may ask to have opened. */
export const MOST_OPEN = 20;

export type PageText = z.output<typeof pageTextSchema>;
export type PageReport = z.infer<typeof pageReportSchema>;
export type LinkTarget = PageReport["links"]["items"][number];
