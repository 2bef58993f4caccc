import type { Edge } from "../../worker/model/graph/graph.ts";
import { isInMenus } from "../../worker/model/sections/site.ts";
import { oncePerGraph } from "./once-per-graph.ts";

export interface Links {
  /** The pages that this one links to, in order of id. */
  from(id: number): Int32Array;
  /** The pages that link to this one, in order of id. */
  into(id: number): Int32Array;
  has(source: number, target: number): boolean;
  /** Whether site-wide navigation leads to this page. */
  isNavigation(id: number): boolean;
}

export const linksOf = oncePerGraph(({ nodes, edges }): Links => {
  const from = adjacency(nodes.length, edges, "source", "target");
  const into = adjacency(nodes.length, edges, "target", "source");
  const readable = nodes.filter(({ verdict }) => verdict === "ok").length;

  const navigation = nodes.map(({ id }) => isInMenus(into(id).length, readable));
  return {
    from,
    into,
    has: (source, target) => includesSorted(from(source), target),
    isNavigation: (id) => navigation[id] ?? false,
  };
});

/**
 * Builds every page's list of links as a slice of one typed array, since a large site has millions of links.
 * It is a counting sort: count each page's links, sum the counts to find where each slice ends, and fill the
 * slices backwards, which leaves `starts` pointing at their beginnings.
 */
function adjacency(count: number, edges: Edge[], key: keyof Edge, value: keyof Edge): Links["from"] {
  const starts = new Int32Array(count + 1);
  for (const edge of edges) starts[edge[key]] = (starts[edge[key]] ?? 0) + 1;
  for (let id = 1; id <= count; id++) starts[id] = (starts[id] ?? 0) + (starts[id - 1] ?? 0);

  const values = new Int32Array(edges.length);
  for (const edge of edges) {
    const slot = (starts[edge[key]] ?? 0) - 1;
    starts[edge[key]] = slot;
    values[slot] = edge[value];
  }
  const lists = Array.from({ length: count }, (_, id) => values.subarray(starts[id], starts[id + 1]).sort());
  return (id) => lists[id] ?? new Int32Array();
}

function includesSorted(list: Int32Array, wanted: number): boolean {
  let low = 0;
  let high = list.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((list[middle] ?? 0) < wanted) low = middle + 1;
    else high = middle;
  }
  return list[low] === wanted;
}
