import type { Change, LinkState, SiteFinding } from "../../../model/catalogue/finding.ts";
import { Refusal } from "../../../model/problem.ts";
import { findingTicket } from "../../../model/reports/ticket.ts";
import type { Severity } from "../../../model/rules/finding.ts";
import { iso } from "../../../model/time.ts";
import type { ListedFinding } from "../../jobs/results/finding-list.ts";
import type { Listing, Paging, SqlFilter } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import type { Selection } from "../sites/inputs.ts";
import { LABEL, selecting, siteRow } from "../sites/site-row.ts";
import { FINDINGS, type FindingRow, RANKS, watchOf } from "./findings.ts";

const SCAN_BEFORE_ENDED = `SELECT c.endedAt FROM scans c
  WHERE c.site = s.id AND c.state = 'done' AND c.id < s.scan ORDER BY c.id DESC LIMIT 1`;

const CHANGE = "iif(f.change = 'new' AND f.seen < s.scan, 'standing', f.change)";

type ShownRow = Pick<FindingRow, "id" | "change" | "firstSeenAt" | "dueAt" | "item" | "watch"> & {
  label: string;
};

export interface FindingsQuery extends Selection, Paging {
  /** One site, archived or not, in place of the selection. */
  site?: number | undefined;
  change?: Change | "open" | undefined;
  /** Leaves out what was mended before the latest scan. */
  latest?: boolean | undefined;
  state?: LinkState | undefined;
  kind?: string | undefined;
  severity?: Severity | undefined;
  url?: string | undefined;
}

export function listFindings(db: CatalogueDb, query: FindingsQuery): Listing<SiteFinding> {
  const { site, change, latest, state, kind, severity, url } = query;
  const filters: SqlFilter[] = [
    ...(site === undefined ? selecting(query) : [["s.id = ?", siteRow(db, site).id] satisfies SqlFilter]),
    change === "open" ? ["f.change != ?", "mended"] : [`${CHANGE} = ?`, change],
    [`f.goneAt IS NULL OR f.goneAt > coalesce((${SCAN_BEFORE_ENDED}), ?)`, latest ? 0 : undefined],
    ["state = ?", state],
    ["kind = ?", kind],
    ["rank = ?", severity && RANKS[severity]],
  ];
  const search = { key: "f.id", texts: ["f.url"], typed: url };
  const table = "sites s CROSS JOIN findings f ON f.site = s.id";
  const order = `f.change = 'mended', rank, ${CHANGE}, f.id`;
  // Only ids are sorted. The long columns are read for the one page that is shown.
  const whole = `SELECT f.id, ${CHANGE} AS change, firstSeenAt, f.dueAt, item, watch, ${LABEL} AS label
    FROM ${FINDINGS} JOIN sites s ON s.id = f.site WHERE f.id = ?`;
  const read = ({ id }: { id: number }): SiteFinding => toFinding(db.one(whole, id));
  return db.list({ columns: "f.id", table, filters, search, order }, query, read);
}

export function ticketFor(db: CatalogueDb, site: number, id: number): string {
  const [item] = db.column<string>(`SELECT item FROM ${FINDINGS} WHERE site = ? AND f.id = ?`, site, id);
  if (!item) throw new Refusal(404, `Site ${site} has no finding ${id}.`);
  const finding: ListedFinding = JSON.parse(item);
  return findingTicket(finding, finding.referrers);
}

function toFinding(row: ShownRow): SiteFinding {
  const watch = watchOf(row);
  return {
    id: row.id,
    site: JSON.parse(row.label),
    ...(JSON.parse(row.item) as ListedFinding),
    change: row.change,
    firstSeenAt: iso(row.firstSeenAt),
    state: watch?.state ?? null,
    nextCheckAt: iso(row.dueAt),
    history: watch?.history.map(([at, ok, message]) => ({ at: iso(at), ok, message })) ?? [],
  };
}
