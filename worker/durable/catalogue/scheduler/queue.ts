import { intervalMs } from "../../../model/catalogue/interval.ts";
import type { ScanCause, ScanState, ScanSummary } from "../../../model/catalogue/scan.ts";
import type { Selection } from "../../../model/catalogue/site.ts";
import { Refusal } from "../../../model/problem.ts";
import { HOUR_MS } from "../../../model/time.ts";
import { whereOf } from "../../listing.ts";
import { raiseAlert } from "../alerts/alerts.ts";
import type { CatalogueDb } from "../db.ts";
import { type ScanName, scanRow, toScan } from "../history/scans.ts";
import { type SiteRow, selecting, siteRow } from "../sites/site-row.ts";

/** So many at a time, or a great import would hold up the dashboard. */
const DUE_AT_ONCE = 500;

/** A scan that runs or waits. */
export interface QueueEntry {
  site: number;
  scan: number;
  running: number;
  since: number;
  turns: number;
  /** The ids of the audits that it carries, as JSON. */
  audits: string;
  pending: number;
  /** Its counts when they last changed, and when that was. */
  progress: string | null;
  progressAt: number | null;
  downSince: number | null;
  heals: number;
  trouble: string | null;
}

export function queueEntry(db: CatalogueDb, scan: number): QueueEntry | undefined {
  return db.first("SELECT * FROM queue WHERE scan = ?", scan);
}

/** The place before, or behind, all who wait. */
export function placeAt(db: CatalogueDb, end: "head" | "tail"): number {
  const [edge, step] = end === "head" ? ["min", -1] : ["max", 1];
  return db.number(`SELECT ${edge}(place) FROM queue WHERE running = 0`) + step;
}

/** Queues the sites that `where` selects, unless they are in the queue. Says how many were not. */
export function enqueue(db: CatalogueDb, cause: ScanCause, where: string, ...values: unknown[]): number {
  const now = db.now();
  const last = db.number("SELECT max(id) FROM scans");
  db.run(
    `INSERT INTO scans (site, state, cause, createdAt) SELECT s.id, 'queued', ?, ? FROM sites s
     WHERE ${where} AND s.id NOT IN (SELECT site FROM queue) ORDER BY s.id`,
    cause,
    now,
    ...values,
  );
  db.run(
    "INSERT INTO queue (site, scan, place, since) SELECT site, id, ? + id - ?, ? FROM scans WHERE id > ?",
    placeAt(db, "tail"),
    last,
    now,
    last,
  );
  return db.number("SELECT count(*) FROM scans WHERE id > ?", last);
}

/** Someone is watching this one, so it goes first. */
export function scanSite(db: CatalogueDb, id: number): ScanSummary {
  if (siteRow(db, id).archived) throw new Refusal(409, `Site ${id} is archived. Bring it back to scan it.`);
  enqueue(db, "request", "s.id = ?", id);
  db.run("UPDATE queue SET place = ? WHERE site = ? AND turns = 0", placeAt(db, "head"), id);
  return toScan(scanRow(db, id, db.number("SELECT scan FROM queue WHERE site = ?", id)));
}

export function scanSites(db: CatalogueDb, selection: Selection): number {
  return enqueue(db, "request", ...whereOf(selecting({ ...selection, archived: false })));
}

/** A schedule keeps its rhythm, and times that were missed give one scan between them. */
export function enqueueDue(db: CatalogueDb): void {
  const now = db.now();
  const due = db.all<{ id: number; every: string; dueAt: number }>(
    "SELECT id, every, dueAt FROM sites WHERE dueAt <= ? ORDER BY dueAt LIMIT ?",
    now,
    DUE_AT_ONCE,
  );
  if (due.length === 0) return;
  for (const { id, every, dueAt } of due) {
    const interval = intervalMs(every);
    db.update("sites", ["id", id], { dueAt: now + interval - ((now - dueAt) % interval) });
  }
  enqueue(
    db,
    "schedule",
    "s.id IN (SELECT value FROM json_each(?))",
    JSON.stringify(due.map(({ id }) => id)),
  );
}

export function cancelScan(db: CatalogueDb, site: number, name: ScanName): ScanSummary {
  const { id, state } = scanRow(db, site, name);
  if (queueEntry(db, id)) cancelScansOf(db, site);
  else if (state !== "cancelled") throw new Refusal(409, `Scan ${id} has ended already.`);
  return toScan(scanRow(db, site, id));
}

export function cancelScansOf(db: CatalogueDb, site: number): void {
  for (const scan of db.column<number>("SELECT scan FROM queue WHERE site = ?", site))
    abandon(db, scan, "cancelled", "The scan was cancelled.");
}

/** Ends a scan without grades. The site keeps those it had. */
export function abandon(
  db: CatalogueDb,
  scan: number,
  state: Extract<ScanState, "cancelled" | "failed" | "unreachable">,
  error: string,
): void {
  const turn = queueEntry(db, scan);
  if (!turn) return;
  db.run("DELETE FROM queue WHERE scan = ?", scan);
  db.run("INSERT OR IGNORE INTO discards SELECT job FROM scans WHERE id = ? AND job IS NOT NULL", scan);
  db.update("scans", ["id", scan], { state, error, endedAt: db.now(), job: null });
  db.run("DELETE FROM audit_matches WHERE site = ? AND scan = ?", turn.site, scan);
  db.run("UPDATE audit_sites SET pending = 0, error = ? WHERE site = ? AND pending", error, turn.site);
  if (state === "cancelled") return;

  const site = siteRow(db, turn.site);
  const misses = state === "unreachable" ? site.misses + 1 : 0;
  db.update("sites", ["id", site.id], { status: state, error, misses, lastScan: scan });
  if (misses === 1) retrySoon(db, site);
  if (misses === 2)
    raiseAlert(db, "site.unreachable", site, { text: `${site.name} is unreachable. ${error}` });
}

/** A minute's outage should not leave a weekly site unreachable for a week. */
function retrySoon(db: CatalogueDb, { id, dueAt }: SiteRow): void {
  if (dueAt !== null) db.update("sites", ["id", id], { dueAt: Math.min(dueAt, db.now() + HOUR_MS) });
}
