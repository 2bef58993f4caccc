import { parseFields } from "../content/fields.ts";
import { csvRow } from "../csv/write.ts";
import type { GraphHeader, GraphNode, GraphView } from "../graph/graph.ts";
import { askedNodes } from "../graph/one-edition.ts";
import { tally } from "../lists.ts";
import { PAUSE } from "./chunks.ts";

const EDGES_PER_PAUSE = 20_000;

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

type Column = [name: string, read: (node: GraphNode) => string | undefined];

const EDITION_COLUMNS: Column[] = [
  ["edition", ({ edition }) => edition],
  ["twinOf", ({ twinOf }) => twinOf?.toString()],
];

/** The columns that only some options give. */
function askedColumns({ field, content }: GraphHeader["options"]): Column[] {
  const columns = parseFields(field).map(
    ({ name }): Column => [`fields.${name}`, ({ fields }) => fields?.[name]?.join("\n")],
  );
  if (content === "markdown") columns.push(["markdown", ({ markdown }) => markdown]);
  if (columns.length > 0) columns.push(["cut", ({ cut }) => cut?.join("\n")]);
  return columns;
}

/** A row for each page. A cell that holds a list has one item a line. */
export function* csv(view: GraphView): Generator<string> {
  const linksIn = new Map<number, number>();
  const linksOut = new Map<number, number>();
  let counted = 0;
  for (const { source, target } of view.edges()) {
    tally(linksIn, target);
    tally(linksOut, source);
    if (++counted % EDGES_PER_PAUSE === 0) yield PAUSE;
  }

  const asked = [...askedColumns(view.header.options), ...(view.header.editions ? EDITION_COLUMNS : [])];
  const names = [...FIELDS, "linksIn", "linksOut", "aliases", ...PAGE_FIELDS, "section"];
  yield csvRow([...names, ...asked.map(([name]) => name)]);
  for (const node of askedNodes(view)) {
    yield csvRow([
      ...FIELDS.map((field) => node[field]),
      linksIn.get(node.id) ?? 0,
      linksOut.get(node.id) ?? 0,
      node.aliases.join("\n"),
      ...PAGE_FIELDS.map((field) => node[field]?.toString()),
      node.section?.join("\n"),
      ...asked.map(([, read]) => read(node)),
    ]);
  }
}
