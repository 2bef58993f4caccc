import type { Graph, GraphNode } from "../../../worker/model/graph/graph.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";

export const SITE = "https://site.test";

/** A graph of the given pages, by path. The first is the start, and by default the parent of the others. */
export function sampleGraph(pages: Record<string, Partial<GraphNode>>, header = {}, origin = SITE): Graph {
  const nodes = Object.entries(pages).map(([path, page], id) => ({
    id,
    url: origin + path,
    title: `Page ${path}`,
    depth: id === 0 ? 0 : 1,
    parent: id === 0 ? null : 0,
    status: 200,
    verdict: "ok",
    bytes: 10_000,
    ms: 20,
    aliases: [],
    resources: [],
    ...page,
  }));
  return {
    directed: true,
    multigraph: false,
    graph: {
      version: 1,
      url: nodes[0].url,
      startedAt: "2026-12-25T10:00:00Z",
      ms: 100,
      stop: "complete",
      pending: 0,
      scope: { mode: "host", host: new URL(origin).host, prefix: "" },
      options: {},
      resources: [],
      findings: [],
      ...header,
    },
    nodes,
    edges: nodes
      .filter(({ parent }) => parent !== null)
      .map(({ id, parent }) => ({ source: parent, target: id })),
  };
}

/** A 404 at a path or URL, linked from the given paths. */
export function sampleFinding(
  url: string,
  from = ["/"],
  more: Partial<Finding> = {},
  origin = SITE,
): Finding {
  return {
    kind: "broken",
    severity: "error",
    url: new URL(url, origin).href,
    message: "404 Not Found",
    from: from.map((path) => ({ url: origin + path, line: 7, text: "Link" })),
    ...more,
  };
}
