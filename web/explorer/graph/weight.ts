import type { GraphNode, Resource, ResourceKind } from "../../../worker/model/graph/graph.ts";
import { isUnweighed } from "../../../worker/model/graph/resources.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { groupBy } from "../../../worker/model/lists.ts";
import { isSizePartial } from "../../layout/source.ts";

/**
 * The kinds with a colour are loaded with the page and count towards its weight. The rest are only linked.
 */
const KINDS: Record<ResourceKind, { label: string; colour?: string }> = {
  image: { label: "Images", colour: "var(--series-2)" },
  script: { label: "Scripts", colour: "var(--series-3)" },
  stylesheet: { label: "Stylesheets", colour: "var(--series-4)" },
  font: { label: "Fonts", colour: "var(--series-5)" },
  video: { label: "Video", colour: "var(--series-6)" },
  audio: { label: "Audio", colour: "var(--series-7)" },
  file: { label: "Files" },
  external: { label: "Other sites" },
  page: { label: "Pages not on the map" },
  other: { label: "Other URLs" },
};

export interface ResourceGroup {
  label: string;
  colour?: string;
  bytes: number;
  /** Some of it is of unknown size. */
  isPartial: boolean;
  /** With their indexes in the graph, largest first. */
  resources: (Resource & { index: number })[];
}

/** The resources that a page names, by kind: those that make up its weight, largest first, and those that it links to. */
export function breakDown(
  node: GraphNode,
  named: number[],
  graph: AnyGraph,
): Record<"loaded" | "linked", ResourceGroup[]> {
  const own = named.flatMap((index) => {
    const resource = graph.graph.resources[index];
    return resource ? { ...resource, index } : [];
  });
  const byKind = groupBy(own, ({ kind }) => (Object.hasOwn(KINDS, kind) ? kind : "other"));
  const groups = [...byKind].map(
    ([kind, resources]): ResourceGroup => ({
      ...KINDS[kind],
      bytes: resources.reduce((sum, { bytes }) => sum + (bytes ?? 0), 0),
      isPartial: resources.some(isUnweighed),
      resources: resources.sort((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0)),
    }),
  );
  groups.push({
    label: "The page itself",
    colour: "var(--series-1)",
    bytes: node.bytes ?? 0,
    isPartial: isSizePartial(node),
    resources: [],
  });
  groups.sort((a, b) => b.bytes - a.bytes);
  return { loaded: groups.filter(({ colour }) => colour), linked: groups.filter(({ colour }) => !colour) };
}
