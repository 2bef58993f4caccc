import type { ScanCause, ScanState } from "../../../model/catalogue/scan.ts";
import { raiseAlert } from "../alerts/alerts.ts";
import type { CatalogueDb } from "../db.ts";
import { stopRechecks } from "../findings/rechecks.ts";
import { addScans, discardJobs, updateScan } from "../history/scans.ts";
import { markLoginFailed } from "../logins/logins.ts";
import { failSearches } from "../searches/searches.ts";
import { siteRow } from "../sites/site-row.ts";
import { markUngraded, scanAgainSoon, takeDueSites } from "../sites/site-status.ts";

/** A row of the queue: a scan that runs or waits. A site has at most one. */
export interface QueueEntry {
  site: number;
  scan: number;
  /** Those who wait are started in this order. */
  place: number;
  running: number;
  /** When it began to run, or to wait. */
  since: number;
  /** How often it has been sent back to wait. */
  turns: number;
  /** How many URLs its job has still to visit. */
  pending: number;
  /** Its job's counts when they last changed, and when that was. */
  progress: string | null;
  progressAt: number | null;
  /** Since when its site has been down. */
  downSince: number | null;
  /** How often it has been restarted with a new job. */
  heals: number;
  /** What went wrong last, as a sentence for the dashboard. */
  trouble: string | null;
}

export function queueEntry(db: CatalogueDb, scan: number): QueueEntry | undefined {
  return db.first("SELECT * FROM queue WHERE scan = ?", scan);
}

export function updateEntry(db: CatalogueDb, scan: number, change: Partial<QueueEntry>): void {
  db.update("queue", ["scan", scan], change);
}

/** The place before, or behind, all scans that wait. */
export function placeAt(db: CatalogueDb, end: "head" | "tail"): number {
  const [edge, step] = end === "head" ? ["min", -1] : ["max", 1];
  return db.number(`SELECT ${edge}(place) FROM queue WHERE running = 0`) + step;
}

/** Queues a scan of each site that `where` selects, unless it has one in the queue. Returns how many were added. */
export function enqueue(db: CatalogueDb, cause: ScanCause, where: string, ...values: unknown[]): number {
  const last = addScans(db, cause, `${where} AND s.id NOT IN (SELECT site FROM queue)`, ...values);
  const rows = "SELECT site, id, ?1 + id - ?2, createdAt FROM scans WHERE id > ?2";
  db.run(`INSERT INTO queue (site, scan, place, since) ${rows}`, placeAt(db, "tail"), last);
  return db.number("SELECT count(*) FROM scans WHERE id > ?", last);
}

export function enqueueDue(db: CatalogueDb): void {
  const due = takeDueSites(db);
  if (due.length > 0)
    enqueue(db, "schedule", "s.id IN (SELECT value FROM json_each(?))", JSON.stringify(due));
}

export function dequeue(db: CatalogueDb, scan: number): void {
  db.run("DELETE FROM queue WHERE scan = ?", scan);
}

/**
 * Ends a scan without grades. An alert is raised the second time in a row that a site is unreachable.
 * With `isStandIn`, the error says what answered in the site's place, which the owner may accept.
 */
export function abandon(
  db: CatalogueDb,
  scan: number,
  state: Extract<ScanState, "cancelled" | "failed" | "unreachable">,
  error: string,
  isStandIn = false,
): void {
  const entry = queueEntry(db, scan);
  if (!entry) return;
  dequeue(db, scan);
  discardJobs(db, "id = ?", scan);
  updateScan(db, scan, { state, error, endedAt: db.now() });
  failSearches(db, entry, error);
  if (state === "cancelled") return;

  const site = siteRow(db, entry.site);
  const misses = markUngraded(db, site, scan, state, error, isStandIn ? error : null);
  const news = isStandIn ? "is not graded, since something else answers in its place" : "is unreachable";
  if (misses === 2) raiseAlert(db, "site.unreachable", site, { text: `${site.name} ${news}. ${error}` });
}

const LOGIN_ADVICE = "Edit the site, and give it a login that works.";

/** Ends a scan that could not log in. As for a site that is down, the second failure in a row raises an alert. */
export function abandonForLogin(db: CatalogueDb, scan: number, why: string): void {
  const entry = queueEntry(db, scan);
  if (!entry) return;
  abandon(db, scan, "failed", `${why} ${LOGIN_ADVICE}`);
  stopRechecks(db, entry.site);
  const site = siteRow(db, entry.site);
  const failures = markLoginFailed(db, site.id, why, true);
  if (failures === 1) scanAgainSoon(db, site.id);
  if (failures === 2)
    raiseAlert(db, "login.failed", site, { text: `${site.name} cannot be scanned. ${why} ${LOGIN_ADVICE}` });
}
