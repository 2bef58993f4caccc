import type { Graph } from "../../../worker/model/graph/graph.ts";
import { readable } from "../../../worker/model/url/folder-path.ts";
import { oncePerGraph } from "../../layout/once-per-graph.ts";
import { lookupOf } from "./lookup.ts";

/** Letter case, accents and the kind of space make no difference. */
function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .trim();
}

const textsOf = oncePerGraph((graph) => {
  const lookup = lookupOf(graph);
  return graph.nodes.map(({ id, title, url, aliases }) => ({
    id,
    name: fold(lookup.name(id)),
    path: fold(lookup.path(url)),
    all: fold([title, ...[url, ...aliases].map((each) => lookup.path(each))].join(" ")),
  }));
});

/** The pages whose title or URL holds every word of the query, likeliest first. */
export function search(graph: Graph, query: string): number[] {
  // The site's own host is in every URL, so a pasted address is taken by its path.
  const host = graph.nodes[0]?.url.split("/")[2] ?? "";
  const typed = fold(readable(query));
  const bare = typed.replace(/^https?:\/\//, "");
  const wanted = bare.startsWith(`${host}/`) ? bare.slice(host.length).replace(/#.*/, "") : typed;
  const words = wanted.split(/\s+/);

  const hits = textsOf(graph).filter(({ all }) => words.every((word) => all.includes(word)));
  const ranked = hits.map(({ id, name, path }) => {
    const likeness = [
      name === wanted || path === wanted,
      name.startsWith(wanted),
      name.includes(wanted),
      true,
    ];
    return { id, rank: likeness.indexOf(true), length: name.length };
  });
  return ranked.sort((a, b) => a.rank - b.rank || a.length - b.length).map(({ id }) => id);
}
