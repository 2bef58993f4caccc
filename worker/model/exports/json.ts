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

/** The graph as one record a line. A file without its `end` was cut short. */
export function* ndjson(view: GraphView): Generator<string> {
  const { stop, pending, ms, ...start } = view.header;
  yield line("start", start);
  for (const node of view.nodes()) yield line("node", node);
  for (const { source, target } of view.edges()) {
    yield `{"type":"edge","source":${source},"target":${target}}\n`;
  }
  for (const resource of view.resources()) yield line("resource", resource);
  for (const finding of view.findings()) yield line("finding", finding);
  yield line("end", { stop, pending, ms });
}

function line(type: string, record: object): string {
  return `${JSON.stringify({ type, ...record })}\n`;
}
