import { parseTarget } from "../../../worker/crawl/options/target.ts";
import type { ListedLink } from "../../../worker/crawl/sources/list/source.ts";
import { withTarget } from "../../../worker/crawl/sources/source.ts";
import type { Setup } from "../../../worker/crawl/visit/session.ts";
import type { Graph, Resource } from "../../../worker/model/graph/graph.ts";
import { MAX_GRAPH_BYTES, readGraph } from "../../../worker/model/graph/read-graph.ts";
import { Refusal } from "../../../worker/model/problem.ts";
import { parseUrl } from "../../../worker/model/url/parse-url.ts";
import { hostOf, isOnSite } from "../../../worker/model/url/scope.ts";
import { nameOfInput, readInput } from "../../io/input.ts";
import type { StaticHost } from "../../options/static-host.ts";
import type { CommandSource } from "../command-source.ts";
import { folderAt } from "../folder/folder.ts";
import { folderTransport } from "../folder/folder-transport.ts";
import { notesOnRedirects } from "../folder/source.ts";
import { fileSource, withConfigured } from "./file-source.ts";

/** What others link to and bookmark. Scripts, styles and fonts get new names with every build. */
const LASTING: ReadonlySet<Resource["kind"]> = new Set(["page", "file", "image", "video", "audio"]);

/** For `check --from`. Lists the URLs that worked in a saved graph, as they were or under the same paths at a target. */
export async function replaySource(
  file: string,
  target: string | undefined,
  base?: string,
  host?: StaticHost,
): Promise<CommandSource> {
  const graph = await readInput(file, MAX_GRAPH_BYTES, readGraph);
  const { scope } = graph.graph;
  const start = graph.nodes[0]?.url;
  if (!start || !scope)
    throw new Refusal(400, `${nameOfInput(file)} holds no pages, so there is nothing to replay.`);

  const folder = target ? folderAt(target, base ?? new URL(`${scope.prefix}/`, start).href, host) : undefined;
  const address = parseTarget(folder?.base ?? target ?? start);
  const { url, schemeGiven } = address;
  const { origin } = new URL(url);
  // At its own address a site is asked exactly as it was linked, with or without `www.` and TLS.
  const isMoved = origin !== new URL(start).origin;
  const links = Array.from(workingLinks(graph), (link): ListedLink => {
    if (!isMoved || hostOf(link.url) !== hostOf(start)) return link;
    const { pathname, search } = new URL(link.url);
    return { ...link, url: origin + pathname + search, ...(!schemeGiven && { guessed: true }) };
  });

  const list = fileSource(file, links, origin);
  function prepare(setup: Setup): Setup {
    const transport = folder ? folderTransport(folder, setup.transport) : setup.transport;
    return list.prepare(withTarget(address, { ...withConfigured(setup, origin), transport }));
  }
  return {
    ...list,
    prepare,
    notes: folder && notesOnRedirects(folder),
    home: { ...scope, host: hostOf(url) },
    async review(view, { options }) {
      const { reviewMoves } = await import("../migration/review.ts");
      return reviewMoves(graph, { origin, place: folder ?? target ?? start }, view, options);
    },
  };
}

function listed(url: string, text = "", fragment = ""): ListedLink {
  return { url, fragment, kind: "listed", line: 0, text };
}

function* workingLinks({ nodes, graph }: Graph): Generator<ListedLink> {
  const isOwn = (url: string): boolean => isOnSite(graph.scope, url) && parseUrl(url)?.href === url;
  for (const { url, title, verdict, aliases, anchors = [] } of nodes) {
    if (verdict !== "ok") continue;
    for (const address of [url, ...aliases].filter(isOwn)) yield listed(address, title);
    for (const anchor of isOwn(url) ? anchors : [])
      yield listed(url, title, new URL(`#${anchor}`, url).hash.slice(1));
  }
  for (const { url, kind, verdict } of graph.resources) {
    if (verdict === "ok" && LASTING.has(kind) && isOwn(url)) yield listed(url);
  }
}
