import type { GraphView } from "../graph/graph.ts";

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
