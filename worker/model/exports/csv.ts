import { csvRow } from "../csv/write.ts";
import type { GraphView } from "../graph/graph.ts";
import { tally } from "../lists.ts";

const FIELDS = ["id", "url", "title", "depth", "parent", "status", "verdict", "bytes", "ms"] as const;
const PAGE_FIELDS = [
  "description",
  "h1",
  "lang",
  "canonical",
  "words",
  "indexable",
  "copyOf",
  "rank",
  "lastmod",
] as const;

/** A row for each page. A cell that holds a list has one item a line. */
export function* csv(view: GraphView): Generator<string> {
  const linksIn = new Map<number, number>();
  const linksOut = new Map<number, number>();
  for (const { source, target } of view.edges()) {
    tally(linksIn, target);
    tally(linksOut, source);
  }

  yield csvRow([...FIELDS, "linksIn", "linksOut", "aliases", "extracted", ...PAGE_FIELDS, "section"]);
  for (const node of view.nodes()) {
    yield csvRow([
      ...FIELDS.map((field) => node[field]),
      linksIn.get(node.id) ?? 0,
      linksOut.get(node.id) ?? 0,
      node.aliases.join("\n"),
      node.extracted?.join("\n"),
      ...PAGE_FIELDS.map((field) => node[field]?.toString()),
      node.section?.join("\n"),
    ]);
  }
}
