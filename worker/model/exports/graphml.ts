import type { GraphNode, GraphView } from "../graph/graph.ts";
import { escapeXml, XML_DECLARATION } from "./xml.ts";

type Key = [
  name: string,
  type: "string" | "int" | "long",
  value: (node: GraphNode) => string | number | null,
];

/** Gephi and yEd show `label` without being told to. */
const KEYS: Key[] = [
  ["label", "string", ({ title, url }) => title || url],
  ["url", "string", ({ url }) => url],
  ["title", "string", ({ title }) => title],
  ["depth", "int", ({ depth }) => depth],
  ["parent", "int", ({ parent }) => parent],
  ["status", "int", ({ status }) => status],
  ["verdict", "string", ({ verdict }) => verdict],
  ["bytes", "long", ({ bytes }) => bytes],
  ["ms", "int", ({ ms }) => ms],
];

export function* graphml(view: GraphView): Generator<string> {
  yield `${XML_DECLARATION}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n`;
  for (const [name, type] of KEYS) {
    yield `<key id="${name}" for="node" attr.name="${name}" attr.type="${type}"/>\n`;
  }
  yield '<graph edgedefault="directed">\n';
  for (const node of view.nodes()) yield `<node id="${node.id}">${dataOf(node)}</node>\n`;
  for (const { source, target } of view.edges()) yield `<edge source="${source}" target="${target}"/>\n`;
  yield "</graph>\n</graphml>\n";
}

function dataOf(node: GraphNode): string {
  let data = "";
  for (const [name, , read] of KEYS) {
    const value = read(node) ?? "";
    if (value !== "") data += `<data key="${name}">${escapeXml(String(value))}</data>`;
  }
  return data;
}
