import type { Resource } from "../../../worker/model/graph/graph.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { searchForm } from "../../../worker/model/searches/text-search.ts";
import { counted } from "../../../worker/model/text.ts";
import { withoutAnchor } from "../../../worker/model/url/anchors.ts";
import { readable } from "../../../worker/model/url/folder-path.ts";
import { oncePerGraph, sourceOf } from "../../layout/source.ts";
import { whyOnScreen } from "../../services/screen-wording.ts";
import { lookupOf } from "./lookup.ts";

/** What is searched of a page or another URL. */
interface Texts {
  id: number;
  name: string;
  /** Its own path, and then those that redirect to it. */
  paths: string[];
  all: string;
}

const normalise = (text: string): string => searchForm(text).trim();

const pageTexts = oncePerGraph((graph): Texts[] => {
  const lookup = lookupOf(graph);
  return graph.nodes.map(({ id, title, url, aliases }) => {
    const paths = [url, ...aliases].map((each) => normalise(lookup.path(each)));
    return { id, name: normalise(lookup.name(id)), paths, all: [normalise(title), ...paths].join(" ") };
  });
});

/** The pages that the crawl knows of and that are not on the map, by their indexes among the resources. */
const unmappedTexts = oncePerGraph((graph): Texts[] =>
  graph.graph.resources.flatMap(({ url, kind }, id) => {
    const path = kind === "page" ? normalise(lookupOf(graph).path(url)) : undefined;
    return path ? { id, name: path, paths: [path], all: path } : [];
  }),
);

/** The pages whose title or URL holds every word of the query, likeliest first. */
export function search(graph: AnyGraph, query: string): number[] {
  return searchIn(pageTexts(graph), graph, query);
}

function searchIn(texts: Texts[], graph: AnyGraph, query: string): number[] {
  const typed = normalise(readable(query));
  const pasted = pathIn(typed, graph);
  const wanted = pasted ?? typed;
  const words = wanted.split(/\s+/);
  const hits = texts.filter(({ all }) => words.every((word) => all.includes(word)));
  const ranked = hits.map(({ id, name, paths }) => {
    const isExact = name === wanted || paths.includes(wanted);
    const matchesByRank = [isExact, name.startsWith(wanted), name.includes(wanted), true];
    return { id, rank: matchesByRank.indexOf(true), length: name.length };
  });
  ranked.sort((a, b) => a.rank - b.rank || a.length - b.length);
  const respelt = wanted.startsWith("/") && ranked[0]?.rank !== 0 ? respeltAs(wanted, texts) : [];
  return [...new Set([...respelt, ...ranked.map(({ id }) => id)])];
}

/** The path of a pasted address of this site, with or without its scheme and `www.`. */
function pathIn(typed: string, { nodes }: AnyGraph): string | undefined {
  const bare = (address: string): string => address.replace(/^(https?:\/\/)?(www\.)?/, "");
  const host = bare(nodes[0]?.url.split("/")[2] ?? "");
  const rest = bare(typed).startsWith(host) ? bare(typed).slice(host.length) : undefined;
  return rest !== undefined && /^([/?#]|$)/.test(rest) ? withoutAnchor(rest).replace(/^\/?/, "/") : undefined;
}

/**
 * The pages that an address is another spelling of: one with or without a last slash or an index file, or with more
 * parameters. Of `/list` and `/list?page=2`, an address means the one that has more of its parameters.
 */
function respeltAs(path: string, texts: Texts[]): number[] {
  const wanted = partsOf(path);
  const alike = texts.flatMap(({ id, paths }) =>
    paths
      .filter((each) => each.startsWith(wanted.stem))
      .map(partsOf)
      .filter(({ stem, route }) => stem === wanted.stem && route === wanted.route)
      .filter(({ parameters }) => parameters.every((each) => wanted.parameters.includes(each)))
      .map(({ parameters }) => ({ id, shared: parameters.length })),
  );
  const most = alike.reduce((count, { shared }) => Math.max(count, shared), 0);
  return alike.filter(({ shared }) => shared === most).map(({ id }) => id);
}

function partsOf(address: string): { stem: string; parameters: string[]; route: string } {
  const [, path = "", query, route = ""] = /^([^?#]*)(?:\?([^#]*))?(?:#!?(.*?)\/?$)?/s.exec(address) ?? [];
  return { stem: path.replace(/\/(index\.html?)?$/, ""), parameters: query ? query.split("&") : [], route };
}

/** Why a search shows no page. That the site has none is said only after a crawl of all of it. */
export function whyNoMatch(graph: AnyGraph, query: string): string {
  const hidden = search(graph, query).length;
  if (hidden > 0)
    return `${counted(hidden, "page matches", "pages match")}, but not within the filters and section.`;

  const [first, ...others] = searchIn(unmappedTexts(graph), graph, query);
  const unmapped = graph.graph.resources[first ?? -1];
  if (unmapped) {
    const more =
      others.length > 0 ? ` ${counted(others.length, "more address matches", "more addresses match")}.` : "";
    return `${lookupOf(graph).path(unmapped.url)} is not on the map: ${whyUnmapped(unmapped)}.${more}`;
  }
  const isWhole = graph.graph.stop === "complete" && sourceOf(graph).pageCount === graph.nodes.length;
  return isWhole
    ? "No page matches."
    : `No match among the ${counted(graph.nodes.length, "page")} on the map. The site may have more.`;
}

function whyUnmapped({ why }: Resource): string {
  return why ? whyOnScreen(why) : "the scope or “Only crawl” leaves it out";
}
