import type { Graph } from "../../worker/model/graph/graph.ts";

/** Memoises a function of a graph for as long as the graph lives. That is safe since graphs never change. */
export function oncePerGraph<T>(derive: (graph: Graph) => T): (graph: Graph) => T {
  const known = new WeakMap<Graph, T>();
  return (graph) => {
    const value = known.get(graph) ?? derive(graph);
    known.set(graph, value);
    return value;
  };
}
