import type { Graph, GraphNode } from "../graph/graph.ts";
import { FORMAT_VERSION } from "../store/crawl-data.ts";
import { urlIn } from "./dataset.ts";
import { epochMsOf, type Hit, isFailure, landingOf, withoutQuery } from "./hit.ts";
import { Tally } from "./summary.ts";

const MOST_PAGES = 20_000;

interface Place {
  id: number;
  tally: Tally;
  /** The status of its last good hit, or of its first if it had none. */
  code: number;
  aliases: Set<string>;
  leadsTo: Set<Place>;
}

/**
 * A walk as a site's graph. A node is a page without its query, `ms` is its median time, and it is
 * broken only if every hit failed. Edges are the links that were taken.
 */
export function walkGraph(hits: Iterable<Hit>, host: string): Graph {
  const places = new Map<string, Place>();
  const byAlias = new Map<string, Place>();
  const beyond = new Set<string>();
  let [from, to] = ["", ""];
  for (const hit of hits) {
    [from, to] = [from || hit.timestamp, hit.timestamp];
    const asked = withoutQuery(hit.path);
    const page = landingOf(hit);
    if (!places.has(page) && places.size === MOST_PAGES) {
      beyond.add(page);
      continue;
    }
    const place = places.get(page) ?? newPlace(places.size, hit);
    places.set(page, place);
    place.tally.add(hit);
    if (!isFailure(hit)) place.code = hit.result_cd;
    if (asked !== page) byAlias.set(asked, place);

    const previous = withoutQuery(hit.prevpath);
    const source = places.get(previous) ?? byAlias.get(previous);
    if (source !== place) source?.leadsTo.add(place);
  }

  for (const [alias, place] of byAlias) if (!places.has(alias)) place.aliases.add(urlIn(host, alias));
  const nodes = Array.from(places, ([page, place]) => nodeOf(urlIn(host, page), place));
  const all = [...places.values()];
  setDepths(nodes, all);
  return {
    directed: true,
    multigraph: false,
    graph: {
      version: FORMAT_VERSION,
      url: nodes[0]?.url ?? urlIn(host, "/"),
      startedAt: from && `${from.replace(" ", "T")}Z`,
      ms: from ? Math.max(0, epochMsOf(to) - epochMsOf(from)) : 0,
      stop: beyond.size > 0 ? "pages" : "complete",
      pending: beyond.size,
      scope: null,
      options: {},
      resources: [],
      findings: [],
    },
    nodes,
    edges: all.flatMap(({ id, leadsTo }) => Array.from(leadsTo, (next) => ({ source: id, target: next.id }))),
  };
}

function newPlace(id: number, { result_cd }: Hit): Place {
  return { id, tally: new Tally(), code: result_cd, aliases: new Set(), leadsTo: new Set() };
}

function nodeOf(url: string, { id, tally, code, aliases }: Place): GraphNode {
  const { hits, errors, p50 } = tally.statistics();
  return {
    id,
    url,
    title: "",
    depth: id === 0 ? 0 : null,
    parent: null,
    status: code < 100 ? null : code,
    verdict: errors === hits ? "broken" : "ok",
    bytes: null,
    ms: Math.round(p50 * 10_000) / 10,
    aliases: [...aliases],
    resources: [],
  };
}

function setDepths(nodes: GraphNode[], places: Place[]): void {
  const queue = nodes.slice(0, 1);
  for (const { id, depth } of queue) {
    for (const place of places[id]?.leadsTo ?? []) {
      const next = nodes[place.id];
      if (next?.depth === null) queue.push(Object.assign(next, { depth: (depth ?? 0) + 1, parent: id }));
    }
  }
}
