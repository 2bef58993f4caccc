import type { Graph, GraphNode } from "../graph/graph.ts";
import type { Finding } from "../rules/finding.ts";
import { FORMAT_VERSION } from "../store/crawl-data.ts";
import { counted } from "../text.ts";
import { withoutQuery } from "../url/scope.ts";
import { epochMsOf, isFailure, landingOf, pageOf } from "./hit.ts";
import type { Hit } from "./schema.ts";
import { Tally } from "./summary.ts";
import { urlIn } from "./upload.ts";

const MOST_PAGES = 20_000;

interface WalkedPage {
  id: number;
  tally: Tally;
  /** The status of its last good hit, or of its first if it had none. */
  code: number;
  aliases: Set<string>;
  leadsTo: Set<WalkedPage>;
}

/**
 * A walk as a site's graph. A node is a page without its query, `ms` is its median time, and it is
 * broken only if every hit failed. One that failed sometimes has a finding. Edges are the links that were taken.
 */
export function walkGraph(hits: Iterable<Hit>, host: string): Graph {
  const pages = new Map<string, WalkedPage>();
  const byAlias = new Map<string, WalkedPage>();
  const leftOut = new Set<string>();
  let [from, to] = ["", ""];
  for (const hit of hits) {
    [from, to] = [from || hit.timestamp, hit.timestamp];
    const asked = pageOf(hit);
    const path = landingOf(hit);
    if (!pages.has(path) && pages.size === MOST_PAGES) {
      leftOut.add(path);
      continue;
    }
    const page: WalkedPage = pages.get(path) ?? {
      id: pages.size,
      tally: new Tally(),
      code: hit.result_cd,
      aliases: new Set(),
      leadsTo: new Set(),
    };
    pages.set(path, page);
    page.tally.add(hit);
    if (!isFailure(hit)) page.code = hit.result_cd;
    if (asked !== path) byAlias.set(asked, page);

    const previous = withoutQuery(hit.prevpath);
    const source = pages.get(previous) ?? byAlias.get(previous);
    if (source !== page) source?.leadsTo.add(page);
  }

  for (const [alias, page] of byAlias) if (!pages.has(alias)) page.aliases.add(urlIn(host, alias));
  const nodes = Array.from(pages, ([path, page]) => nodeOf(urlIn(host, path), page));
  const all = [...pages.values()];
  setDepths(nodes, all);
  return {
    directed: true,
    multigraph: false,
    graph: {
      version: FORMAT_VERSION,
      url: nodes[0]?.url ?? urlIn(host, "/"),
      startedAt: from && `${from.replace(" ", "T")}Z`,
      ms: from ? Math.max(0, epochMsOf(to) - epochMsOf(from)) : 0,
      stop: leftOut.size > 0 ? "pages" : "complete",
      pending: leftOut.size,
      scope: null,
      options: {},
      resources: [],
      findings: Array.from(pages, ([path, page]) => findingsOf(urlIn(host, path), page)).flat(),
    },
    nodes,
    edges: all.flatMap(({ id, leadsTo }) => Array.from(leadsTo, (next) => ({ source: id, target: next.id }))),
  };
}

function nodeOf(url: string, { id, tally, code, aliases }: WalkedPage): GraphNode {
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

function findingsOf(url: string, { tally }: WalkedPage): Finding[] {
  const { hits, errors } = tally.statistics();
  if (errors === 0 || errors === hits) return [];
  const message = `${errors.toLocaleString("en")} of ${counted(hits, "hit")} failed`;
  return [{ kind: "broken", severity: "error", url, message, from: [] }];
}

/** A breadth-first search from the first page, over the links that were taken. */
function setDepths(nodes: GraphNode[], pages: WalkedPage[]): void {
  const queue = nodes.slice(0, 1);
  for (const { id, depth } of queue) {
    for (const page of pages[id]?.leadsTo ?? []) {
      const next = nodes[page.id];
      if (next?.depth === null) queue.push(Object.assign(next, { depth: (depth ?? 0) + 1, parent: id }));
    }
  }
}
