import type { GraphNode } from "../../../worker/model/graph/graph.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { append } from "../../../worker/model/lists.ts";
import type { CauseGroup } from "../../../worker/model/reports/cause-groups.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";
import { searchForm } from "../../../worker/model/searches/text-search.ts";
import { withoutAnchor } from "../../../worker/model/url/anchors.ts";
import { readable } from "../../../worker/model/url/folder-path.ts";
import { parseUrl } from "../../../worker/model/url/parse-url.ts";
import { holdersOf } from "../../layout/holders.ts";
import { oncePerGraph } from "../../layout/source.ts";
import { headingKeyOf, placeOfHeading, type SectionRef, sectionsOf } from "../../layout/tree/sections.ts";

/** The questions that the panels ask of a graph. */
class Lookup {
  readonly #graph: AnyGraph;
  readonly #origin: string;
  readonly #pages = new Map<string, GraphNode>();
  readonly #findings = new Map<number, Finding[]>();

  constructor(graph: AnyGraph) {
    this.#graph = graph;
    this.#origin = parseUrl(graph.nodes[0]?.url ?? graph.graph.url)?.origin ?? "";
    for (const node of graph.nodes) {
      for (const url of [node.url, ...node.aliases]) this.#pages.set(this.short(url), node);
    }
    for (const finding of graph.graph.findings) {
      for (const id of this.pagesOf([finding])) append(this.#findings, id, finding);
    }
  }

  /** A URL on the start page's origin is its path; any other is itself. */
  short(url: string): string {
    return url.startsWith(`${this.#origin}/`) ? url.slice(this.#origin.length) : url;
  }

  /** The short form, for people to read. */
  path(url: string): string {
    return readable(this.short(url));
  }

  name(id: number): string {
    return sectionsOf(this.#graph).names[id] ?? "";
  }

  /** By whole or short URL, its own or one that redirects to it. */
  page(url: string): GraphNode | undefined {
    return this.#pages.get(this.short(url));
  }

  /** The place of the section that the address names by its page's URL or its heading's key. */
  place(key: string): number | undefined {
    return this.page(key)?.id ?? placeOfHeading(sectionsOf(this.#graph), key);
  }

  /** How the map names the section at a place. */
  refOf(place: number): SectionRef {
    return this.#graph.nodes[place] ? place : headingKeyOf(sectionsOf(this.#graph), place);
  }

  /** The pages that findings are about, and those that hold their links or load a stylesheet that does. */
  pagesOf(findings: Finding[]): Set<number> {
    const subjects = findings.flatMap(({ url }) => this.page(withoutAnchor(url))?.id ?? []);
    return new Set([...subjects, ...findings.flatMap((finding) => [...holdersOf(this.#graph, finding)])]);
  }

  findingsOn(id: number): Finding[] {
    return this.#findings.get(id) ?? [];
  }

  /** How the address names a cause: by the kind and URL of its first finding. */
  keyOf({ kind, findings }: CauseGroup): string {
    return `${kind}:${this.short(findings[0]?.url ?? "")}`;
  }

  /** The pages that a visitor clicks through, from the start to this one; none if no click leads here. */
  clickPath(node: GraphNode): GraphNode[] {
    const path: GraphNode[] = [];
    let step: GraphNode | undefined = node.depth === null ? undefined : node;
    for (; step; step = this.#graph.nodes[step.parent ?? -1]) path.push(step);
    return path.reverse();
  }
}

export const lookupOf = oncePerGraph((graph) => new Lookup(graph));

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
