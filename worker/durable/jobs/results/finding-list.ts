import type { Finding, Severity } from "../../../model/rules/finding.ts";
import type { Work } from "../../../model/work.ts";
import { type Listing, listRows, type Paging, type SqlFilter } from "../../listing.ts";

/** A listed finding names this many of its referrers, so that it fits a row. The graph has them all. */
const MOST_REFERRERS = 100;

export interface ListedFinding extends Finding {
  /** How many referrers there are, including those that `from` leaves out. */
  referrers: number;
}

export interface FindingQuery extends Paging {
  q?: string | undefined;
  kind?: string | undefined;
  severity?: Severity | undefined;
}

export function* storingFindings(sql: SqlStorage, findings: Iterable<Finding>): Work<void> {
  sql.exec("DELETE FROM findings");
  for (const finding of findings) {
    const { kind, severity, url, from } = finding;
    const item: ListedFinding = { ...finding, from: from.slice(0, MOST_REFERRERS), referrers: from.length };
    sql.exec(
      "INSERT INTO findings (kind, severity, url, item) VALUES (?, ?, ?, ?)",
      kind,
      severity,
      url,
      JSON.stringify(item),
    );
    yield;
  }
}

export function listFindings(sql: SqlStorage, query: FindingQuery): Listing<ListedFinding> {
  const filters: SqlFilter[] = [
    ["instr(lower(url), lower(?))", query.q],
    ["kind = ?", query.kind],
    ["severity = ?", query.severity],
  ];
  const rows = { columns: "item", table: "findings", filters, order: "id" };
  return listRows(sql, rows, query, ({ item }: { item: string }) => JSON.parse(item));
}
