import type { Graph } from "../../../worker/model/graph/graph.ts";
import { describeStop, isStartAlone, leftOut } from "../../explorer/graph/summary.ts";
import { formatCount } from "../../ui/format.ts";

/** The offer to map more pages is for at least this many times as many. */
const GROWTH = 3;

interface StopMessage {
  message: string;
  /** Options that would take the crawl further. */
  offer?: { label: string; options: Record<string, string | null> };
  advice?: string;
  /** The crawl stopped at a limit that a job does not have. */
  isCapped?: true;
}

/** What the server would let this user ask for. */
interface Allowed {
  ceiling?: number;
  mayRender?: boolean;
  /** Signing in would allow scripts to be run. */
  ownerRenders?: boolean;
}

/** What to tell someone whose crawl ended at a bound or at empty pages; nothing for a complete one. */
export function stopMessageOf(graph: Graph, { ceiling, ...allowed }: Allowed): StopMessage | undefined {
  const { stop, pending } = graph.graph;
  if (stop === "complete") return emptyPagesMessage(graph, allowed) ?? startAloneMessage(graph);
  const message = describeStop(graph);
  const pages = graph.nodes.length;
  if (stop === "outage") return { message, advice: "Crawl again once it is back." };
  if (stop === "cancelled" || stop === "running") return { message };
  if (stop === "depth")
    return { message, offer: { label: "Crawl every depth", options: { maxDepth: null } } };
  if (stop !== "pages" || (ceiling !== undefined && pages >= ceiling)) {
    return {
      message,
      isCapped: true,
      advice: "Crawl from a section’s page, or run “sitelume map” and drop its graph here.",
    };
  }
  const wanted = Number(Math.max(pages * GROWTH, (pages + pending) * 1.5).toPrecision(1));
  const maxPages = Math.min(wanted, ceiling ?? wanted);
  return {
    message,
    isCapped: true,
    offer: { label: `Map up to ${formatCount(maxPages)} pages`, options: { maxPages: String(maxPages) } },
  };
}

function startAloneMessage(graph: Graph): StopMessage | undefined {
  if (!isStartAlone(graph)) return undefined;
  const message = describeStop(graph);
  if (graph.graph.options.include?.length) {
    const offer = { label: "Crawl every page", options: { include: null } };
    return { message, advice: "No page that it leads to matches “Only crawl”.", offer };
  }
  const pages = leftOut(graph).find(({ resources }) => resources.some(({ kind }) => kind === "page"));
  return { message, advice: pages ? `${pages.label}.` : "The pages that it links to lie outside the scope." };
}

function emptyPagesMessage(graph: Graph, { mayRender, ownerRenders }: Allowed): StopMessage | undefined {
  if (!graph.nodes.some(({ needsScripts, rendered }) => needsScripts && !rendered)) return undefined;
  const message = describeStop(graph);
  if ((graph.graph.options.render ?? "never") !== "never")
    return { message, advice: "The server could not start a browser." };
  if (mayRender) return { message, offer: { label: "Run the scripts", options: { render: "auto" } } };
  return { message, advice: ownerRenders ? "Sign in to run them." : "“sitelume map” can run them." };
}
