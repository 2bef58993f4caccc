// What follows from a site's links. A whole graph works it out from its edges, and a light one was told it by the server.

import type { Edge, Graph, GraphNode } from "../../worker/model/graph/graph.ts";
import { isUnweighed, leadsOn, loadedBytes } from "../../worker/model/graph/resources.ts";
import { type AnyGraph, isLight, type LightGraph } from "../../worker/model/light/light-graph.ts";
import type { LinksOfPage } from "../../worker/model/light/schema.ts";
import { append } from "../../worker/model/lists.ts";
import { sectionsOfGraph } from "../../worker/model/sections/of-graph.ts";
import type { Sections } from "../../worker/model/sections/sections.ts";

/** Memoises a function of a graph for as long as the graph lives. That is safe since graphs never change. */
export function oncePerGraph<T>(derive: (graph: AnyGraph) => T): (graph: AnyGraph) => T {
  const known = new WeakMap<AnyGraph, T>();
  return (graph) => {
    const value = known.get(graph) ?? derive(graph);
    known.set(graph, value);
    return value;
  };
}

export interface PageLinks {
  /** The ids of the pages that it links to, and that link to it, in order. */
  from: Int32Array;
  into: Int32Array;
  /** The indexes of the resources that it names. */
  resources: number[];
}

/** Pages are named by their ids, and resources by their indexes in the graph. */
export interface GraphSource {
  /** Of the whole crawl, which may have more pages than a map can hold. */
  readonly pageCount: number;
  readonly linkCount: number;
  sections(): Sections;
  countFrom(id: number): number;
  countInto(id: number): number;
  /** The bytes of a page and of everything that it loads. What it only links to does not count. */
  weightOf(node: GraphNode): number;
  /** Whether that lacks a part whose size is not known, so that the page may weigh more. */
  isWeightPartial(node: GraphNode): boolean;
  /** A working page with no link to another page of the site, visited or not, except to broken ones. */
  isDeadEnd(node: GraphNode): boolean;
  /** How many pages name a resource. */
  countUsers(resource: number): number;
  /** These lists are undefined while they are only on the server. */
  linksOf(id: number): PageLinks | undefined;
  usersOf(resource: number): number[] | undefined;
}

export const sourceOf = oncePerGraph(
  (graph: AnyGraph): GraphSource => (isLight(graph) ? new LightSource(graph) : wholeSource(graph)),
);

/** Whether the page's own body was cut off, or is of unknown size. */
export function isSizePartial({ bytes, truncated, verdict }: GraphNode): boolean {
  return truncated === true || (bytes === null && verdict !== "broken");
}

function wholeSource(graph: Graph): GraphSource {
  const { nodes, edges } = graph;
  const { resources } = graph.graph;
  // A growing crawl makes many graphs, of which few are asked for their links.
  const from = once(() => adjacency(nodes.length, edges, "source", "target"));
  const into = once(() => adjacency(nodes.length, edges, "target", "source"));
  const users = once(() => {
    const byResource = new Map<number, number[]>();
    for (const node of nodes) for (const index of node.resources) append(byResource, index, node.id);
    return byResource;
  });
  const linksOf = (id: number): PageLinks => ({
    from: from()[id] ?? NO_LINKS,
    into: into()[id] ?? NO_LINKS,
    resources: nodes[id]?.resources ?? [],
  });
  return {
    pageCount: nodes.length,
    linkCount: edges.length,
    sections: () => sectionsOfGraph(graph),
    countFrom: (id) => from()[id]?.length ?? 0,
    countInto: (id) => into()[id]?.length ?? 0,
    weightOf: (node) => node.resources.reduce((sum, at) => sum + loadedBytes(resources[at]), node.bytes ?? 0),
    isWeightPartial: (node) => isSizePartial(node) || node.resources.some((at) => isUnweighed(resources[at])),
    isDeadEnd: (node) =>
      node.verdict === "ok" &&
      !from()[node.id]?.some((target) => nodes[target]?.verdict !== "broken") &&
      !node.resources.some((at) => leadsOn(resources[at])),
    countUsers: (resource) => users().get(resource)?.length ?? 0,
    linksOf,
    usersOf: (resource) => users().get(resource) ?? [],
  };
}

/** It has the lists that were fetched for it, and that whoever fetched them has added. */
export class LightSource implements GraphSource {
  readonly pageCount: number;
  readonly linkCount: number;
  readonly #graph: LightGraph;
  readonly #links = new Map<number, PageLinks>();
  readonly #users = new Map<number, number[]>();
  #indexes: Map<number, number> | undefined;

  constructor(graph: LightGraph) {
    this.#graph = graph;
    this.pageCount = graph.pageCount;
    this.linkCount = graph.nodes.reduce((sum, { linksOut }) => sum + linksOut, 0);
  }

  sections = (): Sections => this.#graph.sections;
  countFrom = (id: number): number => this.#graph.nodes[id]?.linksOut ?? 0;
  countInto = (id: number): number => this.#graph.nodes[id]?.linksIn ?? 0;
  weightOf = ({ id }: GraphNode): number => this.#graph.nodes[id]?.weight ?? 0;
  isWeightPartial = (node: GraphNode): boolean =>
    isSizePartial(node) || this.#graph.nodes[node.id]?.unweighed === true;
  isDeadEnd = ({ id }: GraphNode): boolean => this.#graph.nodes[id]?.deadEnd === true;
  countUsers = (resource: number): number => this.#graph.graph.resources[resource]?.users ?? 0;
  linksOf = (id: number): PageLinks | undefined => this.#links.get(id);
  usersOf = (resource: number): number[] | undefined => this.#users.get(resource);

  /** How the server names a resource. Unlike its index, that stays the same while the crawl grows. */
  idOf(resource: number): number | undefined {
    return this.#graph.graph.resources[resource]?.id;
  }

  addLinks(id: number, sent: LinksOfPage): void {
    this.#indexes ??= new Map(this.#graph.graph.resources.map((resource, index) => [resource.id, index]));
    this.#links.set(id, {
      from: Int32Array.from(this.#known(sent.out)),
      into: Int32Array.from(this.#known(sent.in)),
      resources: sent.resources.flatMap((resource) => this.#indexes?.get(resource) ?? []),
    });
  }

  addUsers(resource: number, pages: number[]): void {
    this.#users.set(resource, this.#known(pages));
  }

  /** The server may have a later tree of a running job, with pages that this graph lacks. */
  #known(ids: number[]): number[] {
    return ids.filter((id) => id < this.#graph.nodes.length);
  }
}

const NO_LINKS = new Int32Array();

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

/**
 * Builds every page's list of links as a slice of one typed array, since a large site has millions of links.
 * It is a counting sort: count each page's links, sum the counts to find where each slice ends, and fill the
 * slices backwards, which leaves `starts` pointing at their beginnings.
 */
function adjacency(count: number, edges: Edge[], key: keyof Edge, value: keyof Edge): Int32Array[] {
  const starts = new Int32Array(count + 1);
  for (const edge of edges) starts[edge[key]] = (starts[edge[key]] ?? 0) + 1;
  for (let id = 1; id <= count; id++) starts[id] = (starts[id] ?? 0) + (starts[id - 1] ?? 0);

  const values = new Int32Array(edges.length);
  for (const edge of edges) {
    const slot = (starts[edge[key]] ?? 0) - 1;
    starts[edge[key]] = slot;
    values[slot] = edge[value];
  }
  return Array.from({ length: count }, (_, id) => values.subarray(starts[id], starts[id + 1]).sort());
}
