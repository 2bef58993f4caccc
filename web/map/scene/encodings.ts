import type { GraphNode } from "../../../worker/model/graph/graph.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { editionsOf } from "../../layout/editions.ts";
import { clamp } from "../../layout/geometry.ts";
import { sourceOf } from "../../layout/source.ts";
import { mainSections, mapTreeOf, pagesIn } from "../../layout/tree/map-tree.ts";

export type Theme = "light" | "dark";

const DARK = {
  background: "#0e1320",
  stem: "#8291b8",
  text: "#eef1f8",
  quietText: "#aab3c8",
  /** The click path and the ring around the selected page. */
  path: "#ffffff",
  link: "#b9c6e8",
  broken: "#ff5d6c",
  unverified: "#ff9f43",
  unvisited: "#66718c",
  added: "#7dffb0",
  changed: "#ffd9f4",
};

/** Everything on the map that is not a page's own colour. */
export type Palette = typeof DARK;

const LIGHT: Palette = {
  background: "#fbfaf7",
  stem: "#6f7791",
  text: "#171a26",
  quietText: "#4d5468",
  path: "#171a26",
  link: "#454d68",
  broken: "#d11a32",
  unverified: "#c25a00",
  unvisited: "#9ba1b3",
  added: "#0a8a3c",
  changed: "#c2188a",
};

export const PALETTES: Record<Theme, Palette> = { dark: DARK, light: LIGHT };

type Colour = Record<Theme, string>;

interface ColourClass extends Colour {
  label: string;
}

/** Sorts pages into classes. Pass one of your own as `colourBy` to colour by anything else. */
export interface Colouring {
  title: string;
  classes: ColourClass[];
  /** An index into `classes`. */
  classOf(id: number): number;
}

/** Pass one of your own as `sizeBy` to size pages by anything else. */
export interface Sizing {
  label: string;
  /** A page's measure, or null where it has none. */
  measure(node: GraphNode, graph: AnyGraph): number | null;
  /** The measure that is drawn at the usual radius. */
  usual: number;
}

export const GREY: Colour = { dark: "#6a6a70", light: "#898ea6" };
const CREAM: Colour = { dark: "#fffbe0", light: "#160526" };
export const GREEN: Colour = { dark: "#00c99a", light: "#007d68" };
const BLUE: Colour = { dark: "#789cfc", light: "#3f4cca" };
export const AMBER: Colour = { dark: "#ffc93c", light: "#b06a00" };
export const RED: Colour = { dark: "#ff5d6c", light: "#d11a32" };
const PURPLE: Colour = { dark: "#b57be0", light: "#8a2b99" };

const DEPTHS: ColourClass[] = [
  { label: "0", ...CREAM },
  { label: "1", dark: "#ffc93c", light: "#690577" },
  { label: "2", dark: "#00c99a", light: "#3f4cca" },
  { label: "3", dark: "#789cfc", light: "#007d68" },
  { label: "4", dark: "#9a55c8", light: "#b06a00" },
  { label: "5+", ...GREY },
  { label: "No path", dark: "#f59fc4", light: "#d6559a" },
];

const SECTION_COLOURS: Colour[] = [
  GREEN,
  BLUE,
  AMBER,
  PURPLE,
  { dark: "#5fd4f4", light: "#0b84b5" },
  { dark: "#f59fc4", light: "#d6559a" },
  { dark: "#b4dc5a", light: "#5f8a0b" },
  { dark: "#e8956b", light: "#8a4a2b" },
];

const TIMES: (ColourClass & { belowMs: number })[] = [
  { label: "Under 100 ms", belowMs: 100, ...BLUE },
  { label: "100 to 300 ms", belowMs: 300, ...GREEN },
  { label: "0.3 to 1 s", belowMs: 1000, ...AMBER },
  { label: "Over 1 s", belowMs: Infinity, ...RED },
];

function byDepth({ nodes }: AnyGraph): Colouring {
  const noPath = DEPTHS.length - 1;
  return {
    title: "Clicks from the start",
    classes: DEPTHS,
    classOf(id) {
      const depth = nodes[id]?.depth ?? null;
      return depth === null ? noPath : Math.min(depth, noPath - 1);
    },
  };
}

function bySection(graph: AnyGraph): Colouring {
  const root = mapTreeOf(graph);
  const sections = root ? mainSections(root, SECTION_COLOURS.length) : [];
  const indexes = new Map(sections.flatMap((section, index) => pagesIn(section).map((id) => [id, index])));
  const classes = sections.map((section, index) => ({
    label: section.name,
    ...(SECTION_COLOURS[index] ?? GREY),
  }));
  return {
    title: "Section",
    classes: [...classes, { label: "Other", ...GREY }],
    // A page of another edition has the colour of its twin, so that the editions can be compared.
    classOf: (id) => indexes.get(graph.nodes[id]?.twinOf ?? id) ?? indexes.get(id) ?? classes.length,
  };
}

function byEdition(graph: AnyGraph): Colouring {
  const editions = editionsOf(graph)
    .filter(({ pages }) => pages > 0)
    .slice(0, SECTION_COLOURS.length);
  const indexes = new Map(editions.map(({ id }, index) => [id, index]));
  const classes = editions.map(({ name }, index) => ({ label: name, ...(SECTION_COLOURS[index] ?? GREY) }));
  return {
    title: "Edition",
    classes: [...classes, { label: "Other", ...GREY }],
    classOf: (id) => indexes.get(graph.nodes[id]?.edition ?? "") ?? classes.length,
  };
}

function byStatus({ nodes }: AnyGraph): Colouring {
  return {
    title: "Status",
    classes: [
      { label: "OK", ...GREEN },
      { label: "Reached by a redirect", ...BLUE },
      { label: "Unverified", dark: "#ff9f43", light: "#c25a00" },
      { label: "Broken", ...RED },
    ],
    classOf(id) {
      const node = nodes[id];
      if (node?.verdict === "broken") return 3;
      if (node?.verdict !== "ok") return 2;
      return node.aliases.length > 0 ? 1 : 0;
    },
  };
}

function byTime({ nodes }: AnyGraph): Colouring {
  return {
    title: "Response time",
    classes: [...TIMES, { label: "No answer", ...GREY }],
    classOf(id) {
      const ms = nodes[id]?.ms ?? null;
      return ms === null ? TIMES.length : TIMES.findIndex(({ belowMs }) => ms < belowMs);
    },
  };
}

function byIndexability({ nodes }: AnyGraph): Colouring {
  return {
    title: "Indexability",
    classes: [
      { label: "Indexable", ...GREEN },
      { label: "Copy", ...BLUE },
      { label: "Noindex", ...AMBER },
      { label: "Not indexable otherwise", ...PURPLE },
      { label: "Unknown", ...GREY },
    ],
    classOf(id) {
      const { indexable, copyOf, noindex } = nodes[id] ?? {};
      if (indexable) return 0;
      if (noindex) return 2;
      if (copyOf !== undefined) return 1;
      return indexable === false ? 3 : 4;
    },
  };
}

/** The built-in colourings. `label` is shown in a menu. */
export const COLOURINGS = {
  depth: { label: "Depth", of: byDepth },
  section: { label: "Section", of: bySection },
  edition: { label: "Edition", of: byEdition },
  status: { label: "Status", of: byStatus },
  time: { label: "Response time", of: byTime },
  indexable: { label: "Indexability", of: byIndexability },
};

/** The colourings that tell this graph's pages apart. */
export function colouringsFor(graph: AnyGraph): Partial<typeof COLOURINGS> {
  const { edition: _, ...others } = COLOURINGS;
  return editionsOf(graph).length > 0 ? COLOURINGS : others;
}

export type ColourBy = keyof typeof COLOURINGS | Colouring;

export function colouringOf(graph: AnyGraph, colourBy: ColourBy): Colouring {
  return typeof colourBy === "string" ? COLOURINGS[colourBy].of(graph) : colourBy;
}

export const SIZINGS = {
  bytes: { label: "Page size", measure: (node) => node.bytes, usual: 16_384 },
  weight: { label: "Total weight", measure: (node, graph) => sourceOf(graph).weightOf(node), usual: 163_840 },
  inbound: {
    label: "Inbound links",
    measure: (node, graph) => sourceOf(graph).countInto(node.id),
    usual: 5,
  },
  rank: { label: "Rank", measure: (node) => node.rank ?? null, usual: 0.5 },
} satisfies Record<string, Sizing>;

export type SizeBy = keyof typeof SIZINGS | Sizing;

export function sizingOf(sizeBy: SizeBy): Sizing {
  return typeof sizeBy === "string" ? SIZINGS[sizeBy] : sizeBy;
}

const RADIUS = { least: 3, usual: 5, most: 18 };

/** The radius grows with the cube root of the measure, since one site's sizes may differ a thousandfold. */
export function radiusOf(node: GraphNode, graph: AnyGraph, sizeBy: SizeBy): number {
  const { measure, usual } = sizingOf(sizeBy);
  const radius = RADIUS.usual * Math.cbrt((measure(node, graph) ?? 0) / usual);
  return clamp(radius, RADIUS.least, RADIUS.most);
}

const QUIET = { share: 0.3, least: 1.4, most: 2.4, leastShrink: 0.5 };

/** A quiet page has a share of its usual radius. The more such pages outnumber the content, the smaller they are. */
export function quietRadiusOf(radius: number, graph: AnyGraph): number {
  const { weight = 1, size = 1 } = mapTreeOf(graph) ?? {};
  const shrink = clamp(Math.sqrt((2 * weight) / size), QUIET.leastShrink, 1);
  return shrink * clamp(QUIET.share * radius, QUIET.least, QUIET.most);
}
