// What the option `edition` leaves of a graph. A crawl begins at the start page, so that page is always kept.

import { type Edition, editionNamed } from "../editions/edition.ts";
import type { Finding } from "../rules/finding.ts";
import type { Graph, GraphHeader, GraphNode, GraphView, Resource } from "./graph.ts";

/** The edition that a graph was asked to keep to, if any. Throws a `Refusal` if the site has none of that name. */
export function askedEdition({ editions, options }: GraphHeader): Edition | undefined {
  return editionNamed(editions, options.edition);
}

/** The pages of the edition that was asked for, for an export that only lists pages. */
export function* askedNodes(view: GraphView): Generator<GraphNode> {
  const asked = askedEdition(view.header);
  for (const node of view.nodes()) if (!asked || (node.edition ?? "") === asked.id) yield node;
}

/** Findings without their places in pages that are left out, and without those that have no others. */
export function* findingsWithout(
  findings: Iterable<Finding>,
  isLeftOut: (url: string) => boolean,
): Generator<Finding> {
  for (const finding of findings) {
    const from = finding.from.filter(({ url }) => !isLeftOut(url));
    const isKept = finding.from.length > 0 ? from.length > 0 : !isLeftOut(finding.url);
    if (isKept) yield { ...finding, from };
  }
}

/** A saved graph as a crawl of one edition would have left it: the other editions' pages were not requested. */
export function narrowedTo(name: string, whole: Graph): Graph {
  const header = { ...whole.graph, options: { ...whole.graph.options, edition: name } };
  const asked = askedEdition(header);
  if (!asked) return { ...whole, graph: header };
  const kept = whole.nodes.filter(({ id, edition = "" }) => id === 0 || edition === asked.id);
  const ids = new Map(kept.map(({ id }, at) => [id, at]));
  const leftOut = new Set(whole.nodes.filter(({ id }) => !ids.has(id)).map(({ url }) => url));
  const renumbered = (id: number | null | undefined): number | undefined => ids.get(id ?? -1);
  const keptSteps = (steps: GraphNode["trail"]): GraphNode["trail"] =>
    steps?.flatMap((step) => (typeof step === "string" ? step : (renumbered(step) ?? [])));

  const nodes = kept.map(
    (node, id): GraphNode => ({
      ...node,
      id,
      parent: node.parent === null ? null : (renumbered(node.parent) ?? 0),
      up: renumbered(node.up),
      copyOf: renumbered(node.copyOf),
      twinOf: renumbered(node.twinOf),
      trail: keptSteps(node.trail),
      menu: keptSteps(node.menu),
    }),
  );
  const edges = whole.edges.flatMap((edge) => {
    const [source, target] = [renumbered(edge.source), renumbered(edge.target)];
    return source === undefined || target === undefined ? [] : { source, target };
  });
  const editions = header.editions?.map((edition) => ({ ...edition, home: renumbered(edition.home) }));
  const resources = [...header.resources, ...Array.from(leftOut, unrequested)];
  const findings = [...findingsWithout(header.findings, (url) => leftOut.has(url))];
  return { ...whole, graph: { ...header, editions, resources, findings }, nodes, edges };
}

function unrequested(url: string): Resource {
  return { url, kind: "page", verdict: "unchecked", status: null, bytes: null, why: "edition" };
}
