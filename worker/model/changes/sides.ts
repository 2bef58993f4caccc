// The two crawls of a comparison: how their URLs are paired, and what each was in a position to see.

import {
  type GraphHeader,
  type GraphNode,
  type GraphPages,
  pagesViewOf,
  type Resource,
} from "../graph/graph.ts";
import { parseUrl } from "../url/parse-url.ts";
import { parameterRemover } from "../url/query.ts";
import { isInScope } from "../url/scope.ts";
import { urlKey } from "../url/url-key.ts";
import { answerOf, type UrlAnswer, whyMissed, whyUnread } from "./answers.ts";
import type { Evidence } from "./evidence.ts";
import { type Gap, gapsIn, isUnreadAsset, missedGaps, resourceGap, withNewMiss } from "./gaps.ts";
import { withoutStandIns } from "./stand-ins.ts";

/** Gives the same key to a page of either crawl, wherever its site was served. */
export type KeyOf = (url: string) => string;

export type OnlyIn = "earlier" | "later";

interface IndexedGraph {
  graph: GraphPages;
  /** What the keys of its own URLs are relative to. */
  root: string;
  /** By key, also under the URLs that redirect to them. */
  pages: Map<string, GraphNode>;
  resources: Map<string, Resource>;
  gaps: Gap[];
}

export interface Side extends IndexedGraph {
  evidence: Evidence;
}

export interface Sides {
  old: Side;
  now: Side;
  key: KeyOf;
  /** Whether the crawls may know a URL by different addresses, since they ignore different parameters. */
  isRespelt(url: string): boolean;
}

export const OTHER_PARAMETERS: Gap = {
  url: "",
  key: "parameters",
  why: "The crawls ignore different parameters",
};
const NOT_ALL_MAPPED: Gap = { url: "", key: "map", why: "The crawl has more pages than a map holds" };

export function sidesOf(earlier: GraphPages, later: GraphPages): Sides {
  const roots = rootsOf(earlier, later);
  const key = keyBy(roots);
  const [first, second] = withoutStandIns(earlier, later, key);
  const [old, now] = [indexed(first, roots[0], key), indexed(second, roots[1], key)];
  const strip = parameterRemover(ignoredByOnlyOne(earlier, later));
  const keys = [old, now].flatMap(({ pages, resources }) => [...pages.keys(), ...resources.keys()]);
  const respelt = new Set(keys.filter((url) => strip(url) !== url).map(strip));
  function sideOf(own: IndexedGraph, other: IndexedGraph): Side {
    const evidence = evidenceOf(own, other, key);
    return { ...own, evidence: respelt.size > 0 ? { ...evidence, gap: OTHER_PARAMETERS } : evidence };
  }
  return {
    old: sideOf(old, now),
    now: sideOf(now, old),
    key,
    isRespelt: (url) => respelt.has(strip(key(url))),
  };
}

/** Whether the crawl met an outage, or a stand-in for its start. */
export function wasDown({ graph: { graph, nodes } }: Side): boolean {
  return graph.stop === "outage" || nodes[0]?.verdict === "unverified";
}

/**
 * Whether an address was a redirect in the earlier crawl, and so had no page of its own. A redirect to what could
 * not be verified, such as a login page, may have hidden one.
 */
export function onlyRedirected(url: string, { old, key }: Sides): boolean {
  const [page, resource] = [old.pages.get(key(url)), old.resources.get(key(url))];
  const to = page?.url ?? resource?.redirectsTo;
  return to !== undefined && key(to) !== key(url) && (page ?? resource)?.verdict !== "unverified";
}

function ignoredByOnlyOne(...graphs: [GraphPages, GraphPages]): string[] {
  const lists = graphs.map(({ graph }) => listOption(graph, "ignoreParams"));
  return lists.flat().filter((name) => !lists.every((list) => list.includes(name)));
}

/** A saved graph's options may hold anything. */
export function listOption({ options }: GraphHeader, name: string): string[] {
  return [options[name]].flat().filter((item) => typeof item === "string");
}

function indexed(graph: GraphPages, root: string, key: KeyOf): IndexedGraph {
  return {
    graph,
    root,
    pages: new Map(
      graph.nodes.flatMap((node) => [...node.aliases, node.url].map((url) => [key(url), node] as const)),
    ),
    resources: new Map(graph.graph.resources.map((resource) => [key(resource.url), resource])),
    gaps: [...gapsIn(pagesViewOf(graph)), ...graph.nodes.flatMap(missedGaps)].filter(
      (gap) => gap !== undefined,
    ),
  };
}

function evidenceOf(own: IndexedGraph, other: IndexedGraph, key: KeyOf): Evidence {
  const { graph, root, pages, resources, gaps } = own;
  const shared = new Set(other.gaps.map((gap) => gap.key));
  const rendersAlike = graph.graph.options.render === other.graph.graph.options.render;
  function answerAt(url: string): UrlAnswer | undefined {
    const page = pages.get(key(url));
    const answer = withNewMiss(answerOf(page ?? resources.get(key(url))), shared);
    const isUnrendered = !rendersAlike && page && !page.rendered && other.pages.get(key(url))?.madeByScripts;
    return answer && isUnrendered
      ? { lacks: `The scripts of ${answer.url} were not run`, ...answer }
      : answer;
  }

  // A gap that both crawls have hid nothing from the one that the other saw.
  function isNew(gap: Gap): boolean {
    const page = gap.url ? other.pages.get(key(gap.url)) : undefined;
    return page ? !whyMissed(page) : !shared.has(gap.key);
  }

  const inScope = (url: string): boolean =>
    isInScope(graph.graph.scope, url.startsWith(other.root) ? root + key(url) : url);
  /** Only the other crawl shows that this is a gap, by having read a page there. */
  function gapAt(url: string): Gap | undefined {
    const [answer, resource] = [answerAt(url), resources.get(key(url))];
    const gap = (why: string | undefined): Gap | undefined => (why ? { url, key: "", why } : undefined);
    if (!resource) return gap(answer?.lacks && whyUnread(answer));
    if (!inScope(url)) return gap(`${resource.url} lies outside the scope`);
    // Its name, or the element that named it, may have made it look like a file.
    return resource.verdict === "ok"
      ? undefined
      : resourceGap({ ...resource, kind: "page" }, graph.graph.scope);
  }
  const hiddenGap = (): Gap | undefined =>
    other.graph.nodes
      .flatMap((page) => (whyUnread(page) ? [] : [page.url, ...page.aliases].map(gapAt)))
      .find(Boolean);

  const lacksPages = (graph.pageCount ?? 0) > graph.nodes.length;
  return {
    header: graph.graph,
    answerAt,
    isInScope: inScope,
    gap: lacksPages ? NOT_ALL_MAPPED : (gaps.find(isNew) ?? hiddenGap()),
    unreadAsset: graph.graph.resources.filter(isUnreadAsset).find(({ url }) => {
      const seen = other.pages.get(key(url)) ?? other.resources.get(key(url));
      return seen?.verdict === "ok";
    }),
  };
}

/** A site may have moved with its paths, or to another folder too: take whichever pairs more pages. */
function rootsOf(earlier: GraphPages, later: GraphPages): [string, string] {
  const relativeTo = (base: string): [string, string] => {
    const rootOf = ({ graph }: GraphPages): string => parseUrl(base, graph.url)?.href ?? graph.url;
    return [rootOf(earlier), rootOf(later)];
  };
  const shared = (roots: string[]): number => {
    const key = keyBy(roots);
    const known = new Set(earlier.nodes.map(({ url }) => key(url)));
    return later.nodes.filter(({ url }) => known.has(key(url))).length;
  };
  const [origins, folders] = [relativeTo("/"), relativeTo("./")];
  return shared(folders) > shared(origins) ? folders : origins;
}

export function keyBy(roots: string[]): KeyOf {
  const longestFirst = roots.toSorted((a, b) => b.length - a.length);
  return (url) => urlKey(url.slice(longestFirst.find((root) => url.startsWith(root))?.length));
}
