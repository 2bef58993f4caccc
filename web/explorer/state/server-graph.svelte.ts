import { untrack } from "svelte";
import { type AnyGraph, MOST_WHOLE } from "../../../worker/model/light/light-graph.ts";
import { readLightGraph } from "../../../worker/model/light/read.ts";
import type { LightJson } from "../../../worker/model/light/schema.ts";
import { Load } from "../../services/load.svelte.ts";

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

/** How the address names an earlier job or scan. */
export const idOf = ({ route }: ServerCrawl): string => route.slice(route.lastIndexOf("/") + 1);

/** A small finished crawl is fetched whole. Any other is fetched as a light graph. */
export function graphPathOf({ route, pages, isHeavy, unfinished }: ServerCrawl): string {
  return `${route}/${unfinished || isHeavy || pages > MOST_WHOLE ? "tree" : "graph"}`;
}

export function asGraph(json: unknown): AnyGraph {
  const sent = json as AnyGraph | LightJson;
  return "nodes" in sent ? sent : readLightGraph(sent);
}

/**
 * Fetching a running job's graph is costly. It is fetched again after 2 s if the job has grown by 15%,
 * and after 15 s if it has grown by less.
 */
const GROWTH = 1.15;
const REST_MS = { least: 2000, most: 15_000 };
/** The crawl shares its processor with the making of the graph, so the rest is also this many times what that took. */
const REST_PER_WORK = 4;

/** How far a job had got at a time in milliseconds. */
interface JobSnapshot {
  pages: number;
  /** Anything else about it whose change would show in its graph. */
  progress?: string;
  at: number;
}

export function isStale(shown: JobSnapshot, now: JobSnapshot, isRunning: boolean, tookMs = 0): boolean {
  if (now.pages === shown.pages && now.progress === shown.progress) return false;
  const restMs = now.pages >= GROWTH * shown.pages ? REST_MS.least : REST_MS.most;
  return !isRunning || now.at - shown.at >= tookMs + Math.max(restMs, REST_PER_WORK * tookMs);
}

/** The graph of a crawl on the server, which is fetched again as that grows. Call it in a component's script. */
export function loadGraph(crawl: () => ServerCrawl | undefined): Load<AnyGraph> {
  let shown: JobSnapshot | undefined;
  let tookMs = 0;
  function path(): string {
    const now = crawl();
    return now ? graphPathOf(now) : "";
  }
  function read(json: unknown): AnyGraph {
    tookMs = performance.now() - (shown?.at ?? 0);
    return asGraph(json);
  }
  const load = new Load<AnyGraph>(path, { retry: true, read });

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

/** The graph of the crawl that has this id, if it is one of the earlier ones. Call it in a component's script. */
export function loadEarlier(list: () => EarlierList, id: () => string): Load<AnyGraph> {
  const crawls = new Load(() => (id() ? list().path : ""), {
    retry: true,
    read: (json) => list().read(json),
  });
  function path(): string {
    const crawl = crawls.value?.find((each) => idOf(each) === id());
    return crawl ? graphPathOf(crawl) : "";
  }
  return new Load(path, { retry: true, read: asGraph });
}
