import * as z from "zod";
import { count, word } from "../../../crawl/options/values.ts";
import type { PageRow } from "../../../model/jobs/job-map.ts";
import { pageRowSchema } from "../../../model/jobs/schema.ts";
import type { Entry } from "../../../model/store/entry.ts";
import { statusOf, verdictOf } from "../../../model/store/verdict.ts";
import { type Listing, listRows, pageQuery, type SqlFilter } from "../../listing.ts";

const PAGE_COLUMNS = Object.keys(pageRowSchema.shape) as [keyof PageRow];

export const pagesQuery = z.strictObject({
  ...pageQuery.shape,
  q: z.string().max(500).optional().describe("Text that the URL or title holds"),
  verdict: word(["ok", "broken", "unverified"]).optional(),
  status: count(100, 999).optional(),
  depth: count(0, 1_000_000).optional(),
  sort: word(PAGE_COLUMNS).default("id"),
  order: word(["asc", "desc"]).default("asc"),
});
export type PageListQuery = z.output<typeof pagesQuery>;

/** `parent` is the node id of the page on which this one was found. */
export function insertPage(
  sql: SqlStorage,
  entry: Entry,
  page: Pick<PageRow, "title" | "parent">,
  accept?: number[],
): void {
  const { id, node, url, depth, outcome } = entry;

  const insert = `INSERT INTO pages (id, entry, url, title, depth, parent, status, verdict, bytes, ms)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
  const { bytes = null, ms = null } = outcome.kind === "response" ? outcome : {};
  const result = [statusOf(outcome), verdictOf(outcome, accept), bytes, ms];
  sql.exec(insert, node, id, url, page.title, depth, page.parent, ...result);
}

export function pageRow(sql: SqlStorage, id: number): PageRow {
  return sql.exec<PageRow>(`SELECT ${PAGE_COLUMNS.join(", ")} FROM pages WHERE id = ?`, id).one();
}

export function brokenPages(sql: SqlStorage): Set<number> {
  return new Set(
    Array.from(sql.exec("SELECT id FROM pages WHERE verdict = 'broken'").raw<[number]>(), ([id]) => id),
  );
}

export function listPages(sql: SqlStorage, query: PageListQuery): Listing<PageRow> {
  const filters: SqlFilter[] = [
    ["verdict = ?", query.verdict],
    ["status = ?", query.status],
    ["depth = ?", query.depth],
  ];
  const order = `${query.sort} COLLATE NOCASE ${query.order} NULLS LAST, id`;
  const search = { key: "id", texts: ["url", "title"], typed: query.q };
  return listRows<PageRow>(
    sql,
    { columns: PAGE_COLUMNS.join(", "), table: "pages", filters, search, order },
    query,
  );
}
