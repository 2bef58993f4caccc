import { isOfOneEdition } from "../../../worker/model/editions/edition.ts";
import { isUnvisited } from "../../../worker/model/graph/resources.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { ROLE } from "../../../worker/model/sections/sections.ts";
import { errorCountsOf } from "../../layout/holders.ts";
import { sectionsOf } from "../../layout/tree/sections.ts";
import { type ColourBy, colouringOf, PALETTES, type SizeBy, sizingOf, type Theme } from "./encodings.ts";
import type { Shape } from "./scene.ts";

export interface LegendEntry {
  label: string;
  colour: string;
  shape: Shape;
  /** The shape is drawn around a page, not in its place. */
  isHalo?: boolean;
  /** It is drawn small and faint. */
  isFaint?: boolean;
  count: number;
}

/** Only colours and shapes that the graph uses are listed. */
export interface Legend {
  colours: { title: string; entries: LegendEntry[] };
  shapes: LegendEntry[];
  sizeTitle: string;
}

export interface Encoding {
  theme: Theme;
  colourBy: ColourBy;
  sizeBy: SizeBy;
}

export const HOLDS_AN_ERROR = "Holds an error";

export const DEFAULT_ENCODING: Encoding = { theme: "dark", colourBy: "depth", sizeBy: "bytes" };

/** What differs from an earlier graph: ids in this one, and pages that only the earlier one has. */
export interface Changes {
  added: readonly number[];
  changed: readonly number[];
  removed: readonly { url: string; title: string; hasMoved?: boolean }[];
}

/** With `onlyEdition`, the map shows that edition alone. */
export function legendOf(
  graph: AnyGraph,
  encoding: Encoding,
  changes: Changes | null = null,
  onlyEdition?: string,
): Legend {
  return {
    colours: colours(graph, encoding),
    shapes: shapes(graph, encoding.theme, changes, onlyEdition),
    sizeTitle: sizingOf(encoding.sizeBy).label,
  };
}

function colours(graph: AnyGraph, { colourBy, theme }: Encoding): Legend["colours"] {
  const { title, classes, classOf } = colouringOf(graph, colourBy);
  const entries = classes.map(
    (each): LegendEntry => ({ label: each.label, colour: each[theme], shape: "dot", count: 0 }),
  );
  for (const { id, verdict } of graph.nodes) {
    const entry = entries[classOf(id)];
    // Broken and unverified pages have colours of their own, which are listed with their shapes.
    if (entry && verdict === "ok") entry.count++;
  }
  return { title, entries: entries.filter(({ count }) => count > 0) };
}

function shapes(site: AnyGraph, theme: Theme, changes: Changes | null, onlyEdition?: string): LegendEntry[] {
  const { nodes, graph } = site;
  const palette = PALETTES[theme];
  const broken = nodes.filter(({ verdict }) => verdict === "broken").length;
  const unverified = nodes.filter(({ verdict }) => verdict === "unverified").length;
  const unvisited = graph.resources.filter(isUnvisited);
  const { added = [], changed = [], removed = [] } = changes ?? {};
  const moved = removed.filter(({ hasMoved }) => hasMoved).length;
  const { roles } = sectionsOf(site);
  const working = nodes.filter(({ verdict }) => verdict === "ok");
  const quiet = working.filter(({ id }) => id > 0 && roles[id] !== ROLE.content).length;
  const elsewhere =
    onlyEdition !== undefined || isOfOneEdition(graph.options)
      ? 0
      : working.filter(({ edition }) => edition).length;
  const faint = { shape: "dot", isFaint: true, colour: palette.quietText } as const;
  const entries: LegendEntry[] = [
    { label: "Archive, tool, copy or noindex", ...faint, count: quiet },
    { label: "Another edition", ...faint, count: elsewhere },
    { label: "Broken", shape: "cross", colour: palette.broken, count: broken },
    {
      label: HOLDS_AN_ERROR,
      shape: "ring",
      isHalo: true,
      colour: palette.broken,
      count: errorCountsOf(site).size,
    },
    { label: "Unverified", shape: "diamond", colour: palette.unverified, count: unverified },
    { label: "Not visited", shape: "ring", colour: palette.unvisited, count: unvisited.length },
    { label: "Added", shape: "ring", isHalo: true, colour: palette.added, count: added.length },
    { label: "Changed", shape: "dashed-ring", isHalo: true, colour: palette.changed, count: changed.length },
    { label: "Removed", shape: "dashed-ring", colour: palette.broken, count: removed.length - moved },
    { label: "Moved from", shape: "dashed-ring", colour: palette.unverified, count: moved },
  ];
  return entries.filter(({ count }) => count > 0);
}
