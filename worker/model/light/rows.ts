import type { GraphNode, Resource } from "../graph/graph.ts";
import type { Finding, Referrer } from "../rules/finding.ts";

// The rows that a light graph is sent as.

export interface SectionRow {
  name: string;
  role: number;
  above: number;
}

export interface NodeRow extends GraphNode {
  weight: number;
  linksIn: number;
  linksOut: number;
  deadEnd?: true;
}

export interface ResourceRow extends Resource {
  id: number;
  users: number;
}

/** The URL of a page is sent as its id. */
type UrlOrId = string | number;

export type LightFindingRow = Omit<Finding, "url" | "from"> & { url: UrlOrId; places: number };
export type PlaceRow = Omit<Referrer, "url"> & { url: UrlOrId };
