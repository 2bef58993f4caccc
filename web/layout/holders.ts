import type { AnyGraph } from "../../worker/model/light/light-graph.ts";
import { append } from "../../worker/model/lists.ts";
import { type Finding, having } from "../../worker/model/rules/finding.ts";
import { oncePerGraph } from "./source.ts";

/** By URL, the pages that hold the links found there: a page itself, or all that load a stylesheet. */
const pagesByUrl = oncePerGraph(({ nodes, graph }) => {
  const pages = new Map<string, number[]>();
  for (const { id, url, aliases, resources } of nodes) {
    for (const own of [url, ...aliases]) append(pages, own, id);
    for (const index of resources) {
      const resource = graph.resources[index];
      if (resource?.kind === "stylesheet") append(pages, resource.redirectsTo ?? resource.url, id);
    }
  }
  return pages;
});

/** The pages that hold a finding's places. A finding without places is held by the page that it is about. */
export function holdersOf(graph: AnyGraph, { url, from }: Finding): Set<number> {
  const pages = pagesByUrl(graph);
  const urls = from.length > 0 ? from.map((place) => place.url) : [url];
  return new Set(urls.flatMap((each) => pages.get(each) ?? []));
}

/**
 * By id, how many errors each working page holds. An error that only the site's tools lead to is not held
 * against a content page, whose author cannot mend it. Tool pages are always `noindex`.
 */
export const errorCountsOf = oncePerGraph((graph): ReadonlyMap<number, number> => {
  const counts = new Map<number, number>();
  for (const error of having(graph.graph.findings, "error")) {
    for (const id of holdersOf(graph, error)) {
      const node = graph.nodes[id];
      if (node?.verdict !== "ok" || (error.inTools && !node.noindex)) continue;
      counts.set(id, (counts.get(id) ?? 0) + 1);
    }
  }
  return counts;
});

/** Whether a page is broken or holds an error. */
export function isFaulty(graph: AnyGraph, id: number): boolean {
  return graph.nodes[id]?.verdict === "broken" || errorCountsOf(graph).has(id);
}
