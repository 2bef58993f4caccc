import type { GraphHeader } from "../../../model/graph/graph.ts";
import type { FoldedMap, FoldedNode, PageRow } from "../../../model/jobs/job-map.ts";
import { NONE } from "../../../model/store/crawl-index.ts";
import type { Work } from "../../../model/work.ts";
import { brokenPages, pageRow } from "../store/page-list.ts";
import { SectionTree } from "./section-tree.ts";
import { type Piece, unfold } from "./unfold.ts";

const numbers = new Intl.NumberFormat("en");

/** Builds the part of a job's graph that is drawn. Its only edges are the links by which its pages were first found. */
export function* foldMap(
  sql: SqlStorage,
  header: GraphHeader,
  parents: number[],
  open: number[],
): Work<FoldedMap> {
  const tree = new SectionTree(parents, brokenPages(sql));
  const pieces = yield* unfold(tree, open);
  const places = new Map(pieces.flatMap((piece, at) => (piece.kind === "page" ? [[piece.page, at]] : [])));
  const nodes: FoldedNode[] = [];
  for (const piece of pieces) {
    const row = pageRow(sql, piece.kind === "page" ? piece.page : (piece.pages[0] ?? NONE));
    const up = places.get(piece.section);
    nodes.push({
      ...row,
      id: nodes.length,
      page: row.id,
      parent: places.get(row.parent ?? NONE) ?? null,
      aliases: [],
      resources: [],
      ...(up !== undefined && { up }),
      ...foldedInto(tree, piece, row),
    });
    yield;
  }
  const edges = nodes.flatMap(({ id, parent }) => (parent === null ? [] : { source: parent, target: id }));
  const graph = { ...header, resources: [], findings: [] };
  return { directed: true, multigraph: false, graph, nodes, edges };
}

function foldedInto(tree: SectionTree, piece: Piece, row: PageRow): Partial<FoldedNode> {
  if (piece.kind === "page") {
    const count = tree.size(row.id) - 1;
    const faults = tree.faults(row.id) - Number(row.verdict === "broken");
    return piece.isOpen || count === 0 ? {} : { hidden: { count, faults } };
  }
  const { pages, first } = piece;
  const hidden = { count: 0, faults: 0 };
  for (const page of pages) {
    hidden.count += tree.size(page);
    hidden.faults += tree.faults(page);
  }
  const title = `${numbers.format(first + 1)} to ${numbers.format(first + pages.length)}`;
  const unmeasured = { status: null, bytes: null, ms: null, parent: null };
  return { ...unmeasured, part: true, url: `${row.url}#part`, title, verdict: "ok", hidden };
}
