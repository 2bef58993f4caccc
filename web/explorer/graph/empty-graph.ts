import type { Graph } from "../../../worker/model/graph/graph.ts";
import { FORMAT_VERSION } from "../../../worker/model/store/crawl-data.ts";

/** Stands in until a crawl's first page arrives, so that the map is ready when it does. */
export function emptyGraph(url: string): Graph {
  return {
    directed: true,
    multigraph: false,
    graph: {
      version: FORMAT_VERSION,
      url,
      startedAt: new Date().toISOString(),
      ms: 0,
      stop: "cancelled",
      pending: 0,
      scope: null,
      options: {},
      resources: [],
      findings: [],
    },
    nodes: [],
    edges: [],
  };
}
