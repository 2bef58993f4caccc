import type { GraphNode } from "../../../worker/model/graph/graph.ts";
import type { AnyGraph } from "../../../worker/model/light/light-graph.ts";
import { append } from "../../../worker/model/lists.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";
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

  /** The pages that findings are about. */
  subjectsOf(findings: Finding[]): number[] {
    return findings.flatMap(({ url }) => this.page(withoutAnchor(url))?.id ?? []);
  }

  /** The pages that hold their links, or load a stylesheet that does. */
  holdersOf(findings: Finding[]): number[] {
    return findings.flatMap((finding) => [...holdersOf(this.#graph, finding)]);
  }

  pagesOf(findings: Finding[]): Set<number> {
    return new Set([...this.subjectsOf(findings), ...this.holdersOf(findings)]);
  }

  findingsOn(id: number): Finding[] {
    return this.#findings.get(id) ?? [];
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
