import type { Options } from "../../../worker/crawl/options/options.ts";
import { parseTarget } from "../../../worker/crawl/options/target.ts";
import type { ListedLink } from "../../../worker/crawl/sources/crawl-list.ts";
import type { Graph, Resource } from "../../../worker/model/graph/graph.ts";
import { MAX_GRAPH_BYTES, readGraph } from "../../../worker/model/graph/read-graph.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { parseUrl } from "../../../worker/model/url/parse-url.ts";
import { hostOf, isOnSite } from "../../../worker/model/url/scope.ts";
import type { Checked } from "../../commands/check/report.ts";
import { nameOfInput, readInput } from "../../io/input.ts";
import { folderAt } from "../folder/folder.ts";
import { folderTransport } from "../folder/folder-transport.ts";
import { nodeSetup } from "../run.ts";
import { checkList } from "./check-list.ts";

/** What others link to and bookmark. Scripts, styles and fonts get new names with every build. */
const LASTING: ReadonlySet<Resource["kind"]> = new Set(["page", "file", "image", "video", "audio"]);

/** Checks what worked in a saved graph: where it was, or under the same paths at a target. */
export async function replay(
  file: string,
  target: string | undefined,
  options: Options,
  base?: string,
): Promise<Checked> {
  const graph = await readInput(file, MAX_GRAPH_BYTES, readGraph);
  const { scope } = graph.graph;
  const start = graph.nodes[0]?.url;
  if (!start || !scope)
    throw new Refusal(400, `${nameOfInput(file)} holds no pages, so there is nothing to replay.`);

  const folder = target ? folderAt(target, base ?? new URL(`${scope.prefix}/`, start).href) : undefined;
  const { url, schemeGiven, auth } = parseTarget(folder?.base ?? target ?? start);
  const { origin } = new URL(url);
  // At its own address a site is asked exactly as it was linked, with or without `www.` and TLS.
  const isMoved = origin !== new URL(start).origin;
  const links = Array.from(workingLinks(graph), (link): ListedLink => {
    if (!isMoved || hostOf(link.url) !== hostOf(start)) return link;
    const { pathname, search } = new URL(link.url);
    return { ...link, url: origin + pathname + search, ...(!schemeGiven && { guessed: true }) };
  });

  const setup = { ...nodeSetup({ ...options, auth: options.auth ?? auth }), origin };
  if (folder) setup.transport = folderTransport(folder, setup.transport);
  return { ...(await checkList(file, links, setup)), home: { ...scope, host: hostOf(url) } };
}

function* workingLinks({ nodes, graph }: Graph): Generator<ListedLink> {
  const link = (url: string, text = "", fragment = ""): ListedLink => ({
    url,
    fragment,
    kind: "listed",
    line: 0,
    text,
  });
  const isOwn = (url: string): boolean => isOnSite(graph.scope, url) && parseUrl(url)?.href === url;
  for (const { url, title, verdict, aliases, anchors = [] } of nodes) {
    if (verdict !== "ok") continue;
    for (const address of [url, ...aliases].filter(isOwn)) yield link(address, title);
    for (const anchor of isOwn(url) ? anchors : [])
      yield link(url, title, new URL(`#${anchor}`, url).hash.slice(1));
  }
  for (const { url, kind, verdict } of graph.resources) {
    if (verdict === "ok" && LASTING.has(kind) && isOwn(url)) yield link(url);
  }
}
