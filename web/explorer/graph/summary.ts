import type { GraphNode, Resource } from "../../../worker/model/graph/graph.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { groupBy } from "../../../worker/model/lists.ts";
import type { Verdict } from "../../../worker/model/store/verdict.ts";
import { counted } from "../../../worker/model/text.ts";
import { isSizePartial, sourceOf } from "../../layout/source.ts";
import { whyOnScreen } from "../../services/screen-wording.ts";
import { formatCount, formatMs, formatSum } from "../../ui/format.ts";

/** Pages this deep or deeper share the histogram's last bar. */
const DEEPEST_BAR = 8;

export function describeStop(graph: AnyGraph): string {
  const { stop, pending } = graph.graph;
  const count = sourceOf(graph).pageCount;
  const pages = counted(count, "page");
  const empty = graph.nodes.filter(({ needsScripts }) => needsScripts);
  const state = empty.some(({ missed }) => missed)
    ? "without the data that scripts ask for"
    : "without scripts";
  const reason = {
    complete:
      empty.length > 0
        ? `${counted(empty.length, "page is", "pages are")} empty ${state}, so more may lie behind`
        : isStartAlone(graph)
          ? "Only the start was mapped"
          : "The crawl is complete",
    pages: `Stopped at the limit of ${pages}`,
    depth: "Stopped at the depth limit",
    requests: `Ran out of requests after ${pages}`,
    deadline: `Ran out of time after ${pages}`,
    cancelled: `Stopped after ${pages}`,
    outage: `The site went down after ${pages}`,
    running: `${pages} so far`,
  }[stop];
  const ended = pending > 0 ? `${reason}, with ${formatCount(pending)} more found.` : `${reason}.`;
  const mapped = formatCount(graph.nodes.length);
  return count > graph.nodes.length ? `${ended} Only the first ${mapped} of its ${pages} are shown.` : ended;
}

/** Whether the start links to pages of its own site, and yet is the only page of the map. */
export function isStartAlone({ nodes, graph }: AnyGraph): boolean {
  return nodes.length === 1 && graph.resources.some(({ kind }) => kind === "page");
}

interface DepthBar {
  label: string;
  count: number;
  /** The filter that picks its pages. */
  filter: string;
  /** One of its pages, to take the colour from. */
  sample: number;
}

export function depthBars({ nodes }: AnyGraph): DepthBar[] {
  const bars: DepthBar[] = [];
  for (const { id, depth } of nodes) {
    const at = depth === null ? DEEPEST_BAR + 1 : Math.min(depth, DEEPEST_BAR);
    bars[at] ??= { ...barAt(at), count: 0, sample: id };
    bars[at].count++;
  }
  return bars.filter(Boolean);
}

function barAt(depth: number): Pick<DepthBar, "label" | "filter"> {
  if (depth > DEEPEST_BAR) return { label: "No path", filter: "orphan" };
  if (depth === DEEPEST_BAR) return { label: `${depth}+ clicks`, filter: `deep:${depth - 1}` };
  return { label: depth === 0 ? "Start" : counted(depth, "click"), filter: `depth:${depth}` };
}

export const sizeText = (node: GraphNode): string => formatSum(node.bytes, isSizePartial(node));

export function weightText(graph: AnyGraph, node: GraphNode): string {
  const { weightOf, isWeightPartial } = sourceOf(graph);
  return formatSum(weightOf(node), isWeightPartial(node));
}

/** The median total weight and response time of the working pages, and the size of all pages. */
export function weightFigures(graph: AnyGraph): { label: string; value: string }[] {
  const { weightOf, isWeightPartial } = sourceOf(graph);
  const working = graph.nodes.filter(({ verdict }) => verdict === "ok");
  const weight = median(working.map(weightOf));
  // A page that is above the median already would not move it by weighing more.
  const mayRise = working.some((node) => isWeightPartial(node) && weightOf(node) <= (weight ?? 0));
  const html = graph.nodes.reduce((sum, { bytes }) => sum + (bytes ?? 0), 0);
  return [
    { label: "Median weight", value: formatSum(weight, mayRise) },
    { label: "Median time", value: formatMs(median(working.flatMap(({ ms }) => ms ?? []))) },
    { label: "All pages’ HTML", value: formatSum(html, graph.nodes.some(isSizePartial)) },
  ];
}

function median(values: number[]): number | null {
  return Float64Array.from(values).sort()[Math.floor(values.length / 2)] ?? null;
}

/** URLs that were found and not requested, by reason, the largest group first. */
export function leftOut({ graph }: AnyGraph): { label: string; resources: Resource[] }[] {
  const groups = groupBy(graph.resources, ({ why }) => why);
  const described = [...groups].map(([why, resources]) => {
    const noun = resources.every(({ kind }) => kind === "page") ? "page" : "URL";
    return { label: `${counted(resources.length, noun)}: ${whyOnScreen(why)}`, resources };
  });
  return described.sort((a, b) => b.resources.length - a.resources.length);
}

export const TONES: Record<Verdict, string> = {
  ok: "ok",
  broken: "error",
  unverified: "warning",
  unchecked: "quiet",
};

const WITHOUT_STATUS: Record<Verdict, string> = {
  ok: "OK",
  broken: "Failed",
  unverified: "Unverified",
  unchecked: "Unchecked",
};

export function statusText({ status, verdict }: Pick<Resource, "status" | "verdict">): string {
  return status === null ? WITHOUT_STATUS[verdict] : String(status);
}
