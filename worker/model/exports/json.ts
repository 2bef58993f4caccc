import type { GraphView } from "../graph/graph.ts";

export function* graphJson(view: GraphView): Generator<string> {
  yield `{"directed":true,"multigraph":false,"graph":${JSON.stringify(view.header).slice(0, -1)},"resources":`;
  yield* array(view.resources());
  yield ',"findings":';
  yield* array(view.findings());
  yield '},"nodes":';
  yield* array(view.nodes());
  yield ',"edges":[';
  let separator = "";
  // There may be millions, and this is several times quicker than JSON.stringify.
  for (const { source, target } of view.edges()) {
    yield `${separator}{"source":${source},"target":${target}}`;
    separator = ",";
  }
  yield "]}\n";
}

function* array(items: Iterable<unknown>): Generator<string> {
  let separator = "\n";
  yield "[";
  for (const item of items) {
    yield separator + JSON.stringify(item);
    separator = ",\n";
  }
  yield "]";
}
