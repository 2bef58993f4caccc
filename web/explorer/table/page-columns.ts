import type { Graph, GraphNode } from "../../../worker/model/graph/graph.ts";
import { linksOf } from "../../layout/links.ts";
import { totalWeight } from "../../map/scene/encodings.ts";
import { formatBytes, formatCount, formatMs } from "../../ui/format.ts";
import type { TableColumn } from "../../ui/lists/columns.ts";
import { lookupOf } from "../graph/lookup.ts";
import { statusText, TONES } from "../graph/verdicts.ts";

type Measure = (node: GraphNode) => number | null;

function numbers(key: string, label: string, value: Measure, format = formatCount): TableColumn<GraphNode> {
  return { key, label, width: 76, numeric: true, value, text: (node) => format(value(node)) };
}

export function pageColumns(graph: Graph): TableColumn<GraphNode>[] {
  const lookup = lookupOf(graph);
  const links = linksOf(graph);
  const columns: TableColumn<GraphNode>[] = [
    { key: "title", label: "Page", value: ({ id }) => lookup.name(id) },
    { key: "url", label: "URL", value: ({ url }) => lookup.path(url), tone: () => "quiet" },
    {
      key: "status",
      label: "Status",
      width: 76,
      numeric: true,
      value: statusText,
      tone: ({ verdict }) => TONES[verdict],
    },
    numbers("depth", "Depth", ({ depth }) => depth),
    numbers("bytes", "Size", ({ bytes }) => bytes, formatBytes),
    numbers("weight", "Weight", (node) => totalWeight(node, graph), formatBytes),
    numbers("time", "Time", ({ ms }) => ms, formatMs),
    { ...numbers("in", "In", ({ id }) => links.into(id).length), width: 56 },
    { ...numbers("out", "Out", ({ id }) => links.from(id).length), width: 56 },
    { ...numbers("findings", "Findings", ({ id }) => lookup.findingsOn(id).length), width: 88 },
  ];
  if (graph.nodes.some(({ extracted }) => extracted)) {
    columns.push({
      key: "extracted",
      label: "Extracted",
      value: ({ extracted }) => extracted?.join(" · ") ?? null,
    });
  }
  return columns;
}
