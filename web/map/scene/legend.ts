import type { Graph } from "../../../worker/model/graph/graph.ts";
import {
  type ColourBy,
  type Colouring,
  colouringOf,
  radiusOf,
  type SizeBy,
  type Sizing,
  sizingOf,
} from "./encodings.ts";
import { PALETTES, type Theme } from "./theme.ts";

/** A halo is a ring drawn around a page's own shape. */
export type LegendShape = "dot" | "cross" | "diamond" | "ring" | "dashed-ring" | "halo" | "dashed-halo";

export interface LegendEntry {
  label: string;
  colour: string;
  shape: LegendShape;
  count: number;
}

/** Only colours and shapes that the graph uses are listed. */
export interface Legend {
  colours: { title: string; entries: LegendEntry[] };
  shapes: LegendEntry[];
  /** Radii are in map units: pixels at a scale of 1. */
  sizes: { title: string; entries: { label: string; radius: number }[] };
}

export interface Encoding {
  theme: Theme;
  colourBy: ColourBy | Colouring;
  sizeBy: SizeBy | Sizing;
}

/** What differs from an earlier graph: ids in this one, and pages that only the earlier one has. */
export interface Changes {
  added: readonly number[];
  changed: readonly number[];
  removed: readonly { url: string; title: string }[];
}

export function legendOf(graph: Graph, encoding: Encoding, changes: Changes | null = null): Legend {
  const { label, samples } = sizingOf(encoding.sizeBy);
  const entries = samples.map(({ label, value }) => ({ label, radius: radiusOf(value, encoding.sizeBy) }));
  return {
    colours: colours(graph, encoding),
    shapes: shapes(graph, encoding.theme, changes),
    sizes: { title: label, entries },
  };
}

function colours(graph: Graph, { colourBy, theme }: Encoding): Legend["colours"] {
  const { title, classes, classOf } = colouringOf(graph, colourBy);
  const entries = classes.map(
    (each): LegendEntry => ({ label: each.label, colour: each[theme], shape: "dot", count: 0 }),
  );
  for (const { id, verdict } of graph.nodes) {
    const entry = entries[classOf(id)];
    // A fault has a colour of its own, listed with its shape.
    if (entry && verdict === "ok") entry.count++;
  }
  return { title, entries: entries.filter(({ count }) => count > 0) };
}

function shapes({ nodes, graph }: Graph, theme: Theme, changes: Changes | null): LegendEntry[] {
  const palette = PALETTES[theme];
  const broken = nodes.filter(({ verdict }) => verdict === "broken").length;
  const unverified = nodes.filter(({ verdict }) => verdict === "unverified").length;
  const unvisited = graph.resources.filter(({ kind, verdict }) => kind === "page" && verdict === "unchecked");
  const entries: LegendEntry[] = [
    { label: "Broken", shape: "cross", colour: palette.broken, count: broken },
    { label: "Unverified", shape: "diamond", colour: palette.unverified, count: unverified },
    { label: "Not visited", shape: "ring", colour: palette.unvisited, count: unvisited.length },
    { label: "Added", shape: "halo", colour: palette.added, count: changes?.added.length ?? 0 },
    { label: "Changed", shape: "dashed-halo", colour: palette.changed, count: changes?.changed.length ?? 0 },
    { label: "Removed", shape: "dashed-ring", colour: palette.broken, count: changes?.removed.length ?? 0 },
  ];
  return entries.filter(({ count }) => count > 0);
}
