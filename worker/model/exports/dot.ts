import type { GraphNode, GraphView } from "../graph/graph.ts";

const COLOURS: Partial<Record<GraphNode["verdict"], string>> = { broken: "red", unverified: "orange" };

/** Graphviz. Only the link from a page's parent sets its rank, so that menus do not hide the tree. */
export function* dot(view: GraphView): Generator<string> {
  const parents: (number | null)[] = [];
  yield `digraph ${quoted(view.header.url)} {\n  rankdir=LR;\n  node [shape=box, style=rounded];\n`;
  for (const node of view.nodes()) {
    parents[node.id] = node.parent;
    yield `  ${node.id} [${attributesOf(node)}];\n`;
  }
  for (const { source, target } of view.edges()) {
    yield `  ${source} -> ${target}${parents[target] === source ? "" : " [constraint=false, color=gray80]"};\n`;
  }
  yield "}\n";
}

function attributesOf({ url, title, depth, status, verdict }: GraphNode): string {
  // Graphviz reads entities in a label.
  const label = (title || url).replace(/&(?=#?\w+;)/g, "&amp;");
  return Object.entries({ label, URL: url, depth, status, verdict, color: COLOURS[verdict] })
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => `${name}=${quoted(String(value))}`)
    .join(", ");
}

function quoted(text: string): string {
  return `"${text.replace(/[\p{Cc}\p{Cs}]/gu, " ").replace(/["\\]/g, "\\$&")}"`;
}
