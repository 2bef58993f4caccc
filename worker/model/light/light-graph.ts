import type { Graph, GraphHeader, GraphNode, Resource } from "../graph/graph.ts";
import type { Finding, Referrer } from "../rules/finding.ts";
import type { Sections } from "../sections/sections.ts";

/** A job or a scan that has ended with at most this many pages is explored as a whole graph, with its links. */
export const MOST_WHOLE = 10_000;
/** A browser could not hold many more pages than this, so later ones are left off the map. */
export const MOST_MAPPED = 300_000;

/**
 * A graph that leaves its links on the server, since a large site has millions. It has every page, resource
 * and finding, but no edges. A node's `resources` are only those that the map needs: the unvisited pages that
 * it was first to name, and the stylesheets in which a finding has a place.
 */
export interface LightGraph {
  graph: GraphHeader & { resources: ResourceRow[]; findings: Finding[] };
  nodes: NodeRow[];
  sections: Sections;
  /** How many pages the crawl has, which may be more than a map can hold. */
  pageCount: number;
}

export type AnyGraph = Graph | LightGraph;

export const isLight = (graph: AnyGraph): graph is LightGraph => !("edges" in graph);

// The rows that a light graph is sent as.

export interface SectionRow {
  name: string;
  role: number;
  above: number;
}

export interface NodeRow extends GraphNode {
  /** Its bytes with all that it loads. */
  weight: number;
  /** It loads something whose size is not known, and so is no part of `weight`. */
  unweighed?: true;
  linksIn: number;
  linksOut: number;
  deadEnd?: true;
}

export interface ResourceRow extends Resource {
  /** Its id in the crawl, and how many pages name it. */
  id: number;
  users: number;
}

/** The URL of a page is sent as its id. */
type UrlOrId = string | number;

export type LightFindingRow = Omit<Finding, "url" | "from"> & { url: UrlOrId; places: number };
export type PlaceRow = Omit<Referrer, "url"> & { url: UrlOrId };
