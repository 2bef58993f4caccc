import type { Resource } from "../../../worker/model/graph/graph.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { groupBy } from "../../../worker/model/lists.ts";
import type { Verdict } from "../../../worker/model/store/verdict.ts";
import { counted } from "../../../worker/model/text.ts";
import { sourceOf } from "../../layout/source.ts";
import { whyOnScreen } from "../../services/screen-wording.ts";
import { formatCount } from "../../ui/format.ts";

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

/** The median total weight and response time of the working pages. */
export function typicalPage(graph: AnyGraph): { weight: number | null; ms: number | null } {
  const working = graph.nodes.filter(({ verdict }) => verdict === "ok");
  return {
    weight: median(working.map(sourceOf(graph).weightOf)),
    ms: median(working.flatMap(({ ms }) => ms ?? [])),
  };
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
