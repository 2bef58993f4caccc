import * as z from "zod";
import { word } from "../../../crawl/options/values.ts";
import { findingSchema } from "../../../model/graph/schema.ts";
import { type Finding, SEVERITIES } from "../../../model/rules/finding.ts";
import type { Work } from "../../../model/work.ts";
import { type Listing, listRows, pageQuery, type SqlFilter } from "../../listing.ts";

/** A listed finding names this many of its referrers, so that it fits a row. The graph has them all. */
const MOST_REFERRERS = 100;

export const listedFindingSchema = findingSchema.extend({
  referrers: z.int().describe(`\`from\` has the first ${MOST_REFERRERS} of these`),
});
export type ListedFinding = z.infer<typeof listedFindingSchema>;

export const jobFindingsQuery = z.strictObject({
  ...pageQuery.shape,
  q: z.string().max(500).optional().describe("Text that the URL holds"),
  kind: z.string().max(50).optional(),
  severity: word(SEVERITIES).optional(),
});
export type JobFindingsQuery = z.output<typeof jobFindingsQuery>;

export function* storeFindings(sql: SqlStorage, findings: Iterable<Finding>): Work<void> {
  const insert = "INSERT INTO findings (kind, severity, url, item) VALUES (?, ?, ?, ?)";
  sql.exec("DELETE FROM findings");
  for (const finding of findings) {
    const { kind, severity, url, from } = finding;
    const item: ListedFinding = { ...finding, from: from.slice(0, MOST_REFERRERS), referrers: from.length };
    sql.exec(insert, kind, severity, url, JSON.stringify(item));
    yield;
  }
}

export function listJobFindings(sql: SqlStorage, query: JobFindingsQuery): Listing<ListedFinding> {
  const filters: SqlFilter[] = [
    ["kind = ?", query.kind],
    ["severity = ?", query.severity],
  ];
  const search = { key: "id", texts: ["url"], typed: query.q };
  const rows = { columns: "item", table: "findings", filters, search, order: "id" };
  return listRows(sql, rows, query, ({ item }: { item: string }) => JSON.parse(item));
}
