import type { PageRow } from "../../../model/jobs/job-map.ts";
import type { Entry } from "../../../model/store/entry.ts";
import { statusOf, type Verdict, verdictOf } from "../../../model/store/verdict.ts";
import { type Listing, listRows, type Paging, type SqlFilter } from "../../listing.ts";

export const PAGE_COLUMNS = [
  "id",
  "url",
  "title",
  "depth",
  "parent",
  "status",
  "verdict",
  "bytes",
  "ms",
] as const;

export interface PageListQuery extends Paging {
  q?: string | undefined;
  verdict?: Verdict | undefined;
  status?: number | undefined;
  depth?: number | undefined;
  sort: keyof PageRow;
  order: "asc" | "desc";
}

/** `parent` is the node id of the page on which this one was found. */
export function insertPage(
  sql: SqlStorage,
  entry: Entry,
  page: Pick<PageRow, "title" | "parent">,
  accept?: number[],
): void {
  const { id, node, url, depth, outcome } = entry;
  const response = outcome.kind === "response" ? outcome : undefined;
  const insert = `INSERT INTO pages (id, entry, url, title, depth, parent, status, verdict, bytes, ms)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
  const result = [
    statusOf(outcome),
    verdictOf(outcome, accept),
    response?.bytes ?? null,
    response?.ms ?? null,
  ];
  sql.exec(insert, node, id, url, page.title, depth, page.parent, ...result);
}

export function pageRow(sql: SqlStorage, id: number): PageRow {
  return sql.exec<PageRow>(`SELECT ${PAGE_COLUMNS.join(", ")} FROM pages WHERE id = ?`, id).one();
}

export function listPages(sql: SqlStorage, query: PageListQuery): Listing<PageRow> {
  const filters: SqlFilter[] = [
    ["instr(lower(url || ' ' || title), lower(?))", query.q],
    ["verdict = ?", query.verdict],
    ["status = ?", query.status],
    ["depth = ?", query.depth],
  ];
  const order = `${query.sort} COLLATE NOCASE ${query.order} NULLS LAST, id`;
  return listRows<PageRow>(sql, { columns: PAGE_COLUMNS.join(", "), table: "pages", filters, order }, query);
}
