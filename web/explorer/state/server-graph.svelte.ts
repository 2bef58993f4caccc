import { untrack } from "svelte";
import type { Graph } from "../../../worker/model/graph/graph.ts";
import { MOST_WHOLE } from "../../../worker/model/light/light-graph.ts";
import { readTree } from "../../../worker/model/light/read.ts";
import type { TreeJson } from "../../../worker/model/light/schema.ts";
import { Load } from "../../services/load.svelte.ts";
import { isStale, type JobSnapshot } from "./refresh.ts";

/** A job or a scan. */
export interface ServerCrawl {
  /** Its address in the API. */
  route: string;
  pages: number;
  createdAt: string;
  /** Its whole graph holds each page's text or screenshot. */
  isHeavy?: boolean;
  /** Only for one that may still crawl. `progress` changes whenever its graph may have. */
  unfinished?: { isRunning: boolean; progress: string };
}

/** The route that lists other crawls, and what picks from its JSON the earlier ones of this site, newest first. */
export interface EarlierList {
  path: string;
  read(json: unknown): ServerCrawl[];
}

/** A small finished crawl is fetched whole. Any other is fetched as a light graph. */
export function graphPathOf({ route, pages, isHeavy, unfinished }: ServerCrawl): string {
  return `${route}/${unfinished || isHeavy || pages > MOST_WHOLE ? "tree" : "graph"}`;
}

export function asGraph(json: unknown): Graph {
  const sent = json as Graph | TreeJson;
  return "nodes" in sent ? sent : readTree(sent);
}

/** The graph of a crawl on the server, which is fetched again as that grows. Call it in a component's script. */
export function loadGraph(crawl: () => ServerCrawl | undefined): Load<Graph> {
  let shown: JobSnapshot | undefined;
  let tookMs = 0;
  function path(): string {
    const now = crawl();
    return now ? graphPathOf(now) : "";
  }
  function read(json: unknown): Graph {
    tookMs = performance.now() - (shown?.at ?? 0);
    return asGraph(json);
  }
  const load = new Load<Graph>(path, { retry: true, read });

  $effect(() => {
    const { pages = 0, unfinished } = crawl() ?? {};
    const now = { pages, progress: unfinished?.progress, at: performance.now() };
    if (pages > 0) shown ??= now;
    if (!shown || load.loading || !isStale(shown, now, unfinished?.isRunning ?? false, tookMs)) return;
    shown = now;
    // A whole graph is that of a crawl which had ended before it was fetched.
    untrack(() => load.answeredPath.endsWith("/tree") && load.reload());
  });
  return load;
}
