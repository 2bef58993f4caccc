import type { GraphNode } from "../../worker/model/graph/graph.ts";
import { whyNotIndexable } from "../../worker/model/graph/not-indexable.ts";
import type { AnyGraph } from "../../worker/model/light/light-graph.ts";
import { editionOf, editionsOf } from "../layout/editions.ts";
import { sourceOf } from "../layout/source.ts";
import { formatCount, formatMs } from "../ui/format.ts";
import type { TableColumn } from "../ui/lists/columns.ts";
import { lookupOf } from "./graph/lookup.ts";
import { sizeText, statusText, TONES, weightText } from "./graph/summary.ts";

type Measure = (node: GraphNode) => number | null;

function numbers(key: string, label: string, value: Measure, format = formatCount): TableColumn<GraphNode> {
  return { key, label, width: 76, numeric: true, value, text: (node) => format(value(node)) };
}

export function pageColumns(graph: AnyGraph): TableColumn<GraphNode>[] {
  const lookup = lookupOf(graph);
  const source = sourceOf(graph);
  const columns: TableColumn<GraphNode>[] = [
    { key: "title", label: "Page", width: 190, class: "pinned", value: ({ id }) => lookup.name(id) },
    { key: "url", label: "URL", width: 200, value: ({ url }) => lookup.path(url), tone: () => "quiet" },
    ...(editionsOf(graph).length > 0 ? [editionColumn(graph)] : []),
    {
      key: "status",
      label: "Status",
      width: 76,
      numeric: true,
      value: statusText,
      tone: ({ verdict }) => TONES[verdict],
    },
    numbers("depth", "Depth", ({ depth }) => depth),
    { ...numbers("bytes", "Size", ({ bytes }) => bytes), width: 88, text: sizeText },
    { ...numbers("weight", "Weight", source.weightOf), width: 88, text: (node) => weightText(graph, node) },
    numbers("time", "Time", ({ ms }) => ms, formatMs),
    numbers("in", "In", ({ id }) => source.countInto(id)),
    { ...numbers("out", "Out", ({ id }) => source.countFrom(id)), width: 56 },
    { ...numbers("findings", "Findings", ({ id }) => lookup.findingsOn(id).length), width: 88 },
  ];
  for (const label of new Set(graph.nodes.flatMap(({ fields = {} }) => Object.keys(fields)))) {
    const value = ({ fields }: GraphNode): string | null => fields?.[label]?.join(" · ") ?? null;
    columns.push({ key: `fields.${label}`, label, width: 240, value });
  }
  return [
    ...columns,
    ...contentColumns(graph).filter(({ value }) => graph.nodes.some((node) => value?.(node))),
  ];
}

function editionColumn(graph: AnyGraph): TableColumn<GraphNode> {
  return {
    key: "edition",
    label: "Edition",
    width: 124,
    value: (node) => editionOf(graph, node)?.name ?? null,
  };
}

/** What pages say of themselves. The short columns come first, and one that no page fills is left out. */
function contentColumns(graph: AnyGraph): TableColumn<GraphNode>[] {
  const lookup = lookupOf(graph);
  const pathOf = (url: string | undefined): string | null => (url ? lookup.path(url) : null);
  return [
    { key: "indexable", label: "Indexable", width: 116, value: indexability },
    numbers("words", "Words", ({ words }) => words ?? null),
    numbers(
      "rank",
      "Rank",
      ({ rank }) => rank ?? null,
      (rank) => rank?.toFixed(2) ?? "",
    ),
    { key: "lang", label: "Language", width: 96, value: ({ lang }) => lang ?? null },
    { key: "lastmod", label: "Modified", width: 104, value: ({ lastmod }) => lastmod ?? null },
    { key: "h1", label: "H1", width: 200, value: ({ h1 }) => h1 ?? null },
    { key: "description", label: "Description", width: 300, value: ({ description }) => description ?? null },
    { key: "canonical", label: "Canonical", width: 200, value: ({ canonical }) => pathOf(canonical) },
    {
      key: "copyOf",
      label: "Copy of",
      width: 200,
      value: ({ copyOf = -1 }) => pathOf(graph.nodes[copyOf]?.url),
    },
  ];
}

function indexability(node: GraphNode): string | null {
  if (node.indexable === undefined) return null;
  return node.indexable ? "Yes" : `No: ${whyNotIndexable(node)}`;
}
