import * as z from "zod";
import { flag, word } from "../../../crawl/options/values.ts";
import { CHANGES, type Change, LINK_STATES, type SiteFinding } from "../../../model/catalogue/finding.ts";
import type { RecheckRules, Watch } from "../../../model/catalogue/watch.ts";
import { Refusal } from "../../../model/problem.ts";
import { findingTicket } from "../../../model/reports/ticket.ts";
import { SEVERITIES, type Severity } from "../../../model/rules/finding.ts";
import { DAY_MS, iso } from "../../../model/time.ts";
import type { ListedFinding } from "../../jobs/results/finding-list.ts";
import type { Listing, Paging, SqlFilter } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import { type Selection, text } from "../sites/inputs.ts";
import { LABEL, selecting, siteRow } from "../sites/site-row.ts";

const KEPT_MENDED_MS = 90 * DAY_MS;

export const RANKS: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

export interface FindingRow {
  id: number;
  site: number;
  url: string;
  rank: number;
  /** As the scan `seen` left it, so "new" holds only until a later scan is graded. */
  change: Change;
  /** The latest scan that wrote this row. */
  seen: number;
  /** The scan in which it last came to be. Null if it may have been there before any scan saw it. */
  newIn: number | null;
  firstSeenAt: number;
  goneAt: number | null;
  dueAt: number | null;
  item: string;
  watch: string | null;
}

export const FINDINGS = "findings f JOIN finding_details ON finding = f.id";

export function recheckRules({ settings }: CatalogueDb): RecheckRules {
  return { times: settings.SITELUME_RECHECKS, overMs: settings.SITELUME_RECHECK_SECONDS * 1000 };
}

/** The time of the next recheck is stored in its own column, where it can be indexed and cleared. */
export function watchOf({ watch, dueAt }: Pick<FindingRow, "watch" | "dueAt">): Watch | undefined {
  return watch ? { ...JSON.parse(watch), dueAt } : undefined;
}

export function saveWatch(db: CatalogueDb, id: number, { dueAt, ...watch }: Watch): void {
  db.update("findings", ["id", id], { state: watch.state, dueAt });
  db.update("finding_details", ["finding", id], { watch: JSON.stringify(watch) });
}

/** The findings of rules that a site's profile now ignores are neither open nor mended. */
export function forgetFindings(db: CatalogueDb, site: number, kinds: string[]): void {
  db.run(
    "DELETE FROM findings WHERE site = ? AND kind IN (SELECT value FROM json_each(?))",
    site,
    JSON.stringify(kinds),
  );
}

export function forgetAllFindings(db: CatalogueDb, site: number): void {
  db.run("DELETE FROM findings WHERE site = ?", site);
}

export function deleteOldFindings(db: CatalogueDb): void {
  db.run("DELETE FROM findings WHERE goneAt < ?", db.now() - KEPT_MENDED_MS);
}

const SCAN_BEFORE_ENDED = `SELECT c.endedAt FROM scans c
  WHERE c.site = s.id AND c.state = 'done' AND c.id < s.scan ORDER BY c.id DESC LIMIT 1`;

const CHANGE = "iif(f.change = 'new' AND f.seen < s.scan, 'standing', f.change)";

type ShownRow = Pick<FindingRow, "id" | "change" | "firstSeenAt" | "dueAt" | "item" | "watch"> & {
  label: string;
};

export const findingsQuery = z.strictObject({
  change: word([...CHANGES, "open"]).optional(),
  latest: flag.optional().describe("Leave out what was already mended at the scan before the latest"),
  state: word(LINK_STATES).optional(),
  kind: text.optional(),
  severity: word(SEVERITIES).optional(),
  url: text.optional().describe("Text that the finding's URL holds"),
});

/** `site` is one site, archived or not, in place of the selection. */
type FindingsQuery = z.output<typeof findingsQuery> & Selection & Paging & { site?: number };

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
  const finding = db.json<ListedFinding>(
    `SELECT item FROM ${FINDINGS} WHERE site = ? AND f.id = ?`,
    site,
    id,
  );
  if (!finding) throw new Refusal(404, `Site ${site} has no finding ${id}.`);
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
