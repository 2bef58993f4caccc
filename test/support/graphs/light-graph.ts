import type { Graph } from "../../../worker/model/graph/graph.ts";
import { sectionsOfGraph } from "../../../worker/model/sections/of-graph.ts";

/** A graph as a job gives it to the map: with its sections, and without its links. It survives JSON. */
export function lightGraphOf(graph: Graph): Graph {
  const { parents, roles, ...rest } = sectionsOfGraph(graph);
  const sections = { ...rest, parents: [...parents], roles: [...roles] };
  return { ...graph, edges: [], digest: { sections, weights: [], linksIn: [], linksOut: [] } } as Graph;
}
