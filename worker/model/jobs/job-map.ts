import type { Graph, GraphNode, Resource } from "../graph/graph.ts";

/** A line of a job's list of pages. Its `id` and `parent` are ids among all the job's pages. */
export type PageRow = Pick<
  GraphNode,
  "id" | "url" | "title" | "depth" | "parent" | "status" | "verdict" | "bytes" | "ms"
>;

/** Its `id`, `parent` and `up` are indexes into the nodes of this map, not ids among all the job's pages. */
export interface FoldedNode extends GraphNode {
  /** Its id among all the job's pages, which is what opens it. */
  page: number;
  /** The pages folded into it, and how many of those are broken. */
  hidden?: { count: number; faults: number };
  /** Set if the node is not a page, but a run of a crowded section's pages that begins with `page`. */
  part?: true;
}

/** A bounded part of a large site. Every page is either a node or hidden in one. */
export interface FoldedMap extends Graph {
  nodes: FoldedNode[];
}

/** How many pages one request may ask to have opened. */
export const MOST_OPEN = 20;

/** The sections of more pages than this would not fit in a Worker's memory, so later ones are only listed. */
export const MOST_MAPPED = 300_000;

export interface LinkTarget extends Pick<Resource, "url" | "kind" | "verdict" | "status" | "bytes"> {
  line: number;
  text: string;
}

export interface PageReport {
  page: PageRow;
  /** The clicks that lead here, ending with the page. Of a very long path, the last ones. */
  path: PageRow[];
  /** What it links to and embeds, faults first, and how many there are in all. */
  links: { items: LinkTarget[]; total: number };
  extracted?: string[];
}
