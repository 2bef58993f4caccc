import type { Edge, Graph } from "../../worker/model/graph/graph.ts";
import { type Digest, digestOf } from "../../worker/model/light/light-graph.ts";
import { isInMenus } from "../../worker/model/sections/site.ts";
import { oncePerGraph } from "./once-per-graph.ts";

export interface Links {
  /** The pages that this one links to, in order of id. */
  from(id: number): Int32Array;
  /** The pages that link to this one, in order of id. */
  into(id: number): Int32Array;
  /** The lengths of those lists. A light graph knows these of every page, and the lists only once fetched. */
  countFrom(id: number): number;
  countInto(id: number): number;
  has(source: number, target: number): boolean;
  /** Whether site-wide navigation leads to this page. */
  isNavigation(id: number): boolean;
}

type Lists = Pick<Links, "from" | "into">;
type Counts = Pick<Links, "countFrom" | "countInto">;

const NO_LINKS = new Int32Array();

/** The links of a light graph's pages, as far as they have been fetched. Whoever fetches some adds them. */
export const fetchedLinksOf = oncePerGraph(() => new Map<number, Record<keyof Lists, Int32Array>>());

export const linksOf = oncePerGraph((graph): Links => {
  const digest = digestOf(graph);
  const links = digest ? lightLinks(graph, digest) : wholeLinks(graph);
  const readable = graph.nodes.filter(({ verdict }) => verdict === "ok").length;
  return {
    ...links,
    has: (source, target) => includesSorted(links.from(source), target),
    isNavigation: (id) => isInMenus(links.countInto(id), readable),
  };
});

function wholeLinks({ nodes, edges }: Graph): Lists & Counts {
  const from = adjacency(nodes.length, edges, "source", "target");
  const into = adjacency(nodes.length, edges, "target", "source");
  return { from, into, countFrom: (id) => from(id).length, countInto: (id) => into(id).length };
}

function lightLinks(graph: Graph, { linksIn, linksOut }: Digest): Lists & Counts {
  const fetched = fetchedLinksOf(graph);
  return {
    from: (id) => fetched.get(id)?.from ?? NO_LINKS,
    into: (id) => fetched.get(id)?.into ?? NO_LINKS,
    countFrom: (id) => linksOut[id] ?? 0,
    countInto: (id) => linksIn[id] ?? 0,
  };
}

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
  return (id) => lists[id] ?? NO_LINKS;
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
