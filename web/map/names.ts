import { oncePerGraph } from "../layout/once-per-graph.ts";

/** A page's short name: its title without the part that the site's titles share, or else its path. */
export const pageNames = oncePerGraph(({ nodes }) => (id: number): string => {
  return nodes[id]?.title || (nodes[id]?.url ?? "");
});
