import type { Edition } from "../../worker/model/editions/edition.ts";
import type { GraphNode } from "../../worker/model/graph/graph.ts";
import type { AnyGraph } from "../../worker/model/light/light-graph.ts";

/** The start page's is first. A site with one edition has none. */
export function editionsOf({ graph }: AnyGraph): Edition[] {
  return graph.editions ?? [];
}

export function editionOf(graph: AnyGraph, { edition = "" }: GraphNode): Edition | undefined {
  return editionsOf(graph).find(({ id }) => id === edition);
}

/** How the address names an edition, which is as the `edition` option does. */
export function editionKeyOf(id: string | undefined): string {
  return id || "start";
}

export function pagesInEdition({ nodes }: AnyGraph, { id }: Edition, among = [...nodes.keys()]): number[] {
  return among.filter((page) => (nodes[page]?.edition ?? "") === id);
}
