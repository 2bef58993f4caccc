import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { searchForm } from "../../../worker/model/searches/text-search.ts";
import { readable } from "../../../worker/model/url/folder-path.ts";
import { oncePerGraph } from "../../layout/source.ts";
import { lookupOf } from "./lookup.ts";

const normalise = (text: string): string => searchForm(text).trim();

const textsOf = oncePerGraph((graph) => {
  const lookup = lookupOf(graph);
  return graph.nodes.map(({ id, title, url, aliases }) => ({
    id,
    name: normalise(lookup.name(id)),
    path: normalise(lookup.path(url)),
    all: normalise([title, ...[url, ...aliases].map((each) => lookup.path(each))].join(" ")),
  }));
});

/** The pages whose title or URL holds every word of the query, likeliest first. */
export function search(graph: AnyGraph, query: string): number[] {
  // The texts that are searched hold only paths, so a pasted URL of this site is cut down to its path.
  const host = graph.nodes[0]?.url.split("/")[2] ?? "";
  const typed = normalise(readable(query));
  const bare = typed.replace(/^https?:\/\//, "");
  const wanted = bare.startsWith(`${host}/`) ? bare.slice(host.length).replace(/#.*/, "") : typed;
  const words = wanted.split(/\s+/);

  const hits = textsOf(graph).filter(({ all }) => words.every((word) => all.includes(word)));
  const ranked = hits.map(({ id, name, path }) => {
    const isExact = name === wanted || path === wanted;
    const matchesByRank = [isExact, name.startsWith(wanted), name.includes(wanted), true];
    return { id, rank: matchesByRank.indexOf(true), length: name.length };
  });
  return ranked.sort((a, b) => a.rank - b.rank || a.length - b.length).map(({ id }) => id);
}
