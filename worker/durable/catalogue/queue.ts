import { intervalMs } from "../../model/catalogue/interval.ts";
import type { ScanCause, ScanState, ScanSummary } from "../../model/catalogue/scan.ts";
import type { Selection } from "../../model/catalogue/site.ts";
import { Refusal } from "../../model/problem.ts";
import { HOUR_MS } from "../../model/time.ts";
import { whereOf } from "../listing.ts";
import { raiseAlert } from "./alerts.ts";
import type { Books } from "./books.ts";
import { type ScanName, scanRow, toScan } from "./scans.ts";
import { type SiteRow, selecting, siteRow } from "./site-row.ts";

/** So many at a time, or a great import would hold up the dashboard. */
const DUE_AT_ONCE = 500;

/** A scan that runs or waits. */
export interface Turn {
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

export function turnOf(books: Books, scan: number): Turn | undefined {
  return books.first("SELECT * FROM queue WHERE scan = ?", scan);
}

/** The place before, or behind, all who wait. */
export function placeAt(books: Books, end: "head" | "tail"): number {
  const [edge, step] = end === "head" ? ["min", -1] : ["max", 1];
  return books.number(`SELECT ${edge}(place) FROM queue WHERE running = 0`) + step;
}

/** Queues the sites that `where` selects, unless they are in the queue. Says how many were not. */
export function enqueue(books: Books, cause: ScanCause, where: string, ...values: unknown[]): number {
  const now = books.now();
  const last = books.number("SELECT max(id) FROM scans");
  books.run(
    `INSERT INTO scans (site, state, cause, createdAt) SELECT s.id, 'queued', ?, ? FROM sites s
     WHERE ${where} AND s.id NOT IN (SELECT site FROM queue) ORDER BY s.id`,
    cause,
    now,
    ...values,
  );
  books.run(
    "INSERT INTO queue (site, scan, place, since) SELECT site, id, ? + id - ?, ? FROM scans WHERE id > ?",
    placeAt(books, "tail"),
    last,
    now,
    last,
  );
  return books.number("SELECT count(*) FROM scans WHERE id > ?", last);
}

/** Someone is watching this one, so it goes first. */
export function scanSite(books: Books, id: number): ScanSummary {
  if (siteRow(books, id).archived)
    throw new Refusal(409, `Site ${id} is archived. Bring it back to scan it.`);
  enqueue(books, "request", "s.id = ?", id);
  books.run("UPDATE queue SET place = ? WHERE site = ? AND turns = 0", placeAt(books, "head"), id);
  return toScan(scanRow(books, id, books.number("SELECT scan FROM queue WHERE site = ?", id)));
}

export function scanSites(books: Books, selection: Selection): number {
  return enqueue(books, "request", ...whereOf(selecting({ ...selection, archived: false })));
}

/** A schedule keeps its rhythm, and times that were missed give one scan between them. */
export function enqueueDue(books: Books): void {
  const now = books.now();
  const due = books.all<{ id: number; every: string; dueAt: number }>(
    "SELECT id, every, dueAt FROM sites WHERE dueAt <= ? ORDER BY dueAt LIMIT ?",
    now,
    DUE_AT_ONCE,
  );
  if (due.length === 0) return;
  for (const { id, every, dueAt } of due) {
    const interval = intervalMs(every);
    books.update("sites", ["id", id], { dueAt: now + interval - ((now - dueAt) % interval) });
  }
  enqueue(
    books,
    "schedule",
    "s.id IN (SELECT value FROM json_each(?))",
    JSON.stringify(due.map(({ id }) => id)),
  );
}

export function cancelScan(books: Books, site: number, name: ScanName): ScanSummary {
  const { id, state } = scanRow(books, site, name);
  if (turnOf(books, id)) cancelScansOf(books, site);
  else if (state !== "cancelled") throw new Refusal(409, `Scan ${id} has ended already.`);
  return toScan(scanRow(books, site, id));
}

export function cancelScansOf(books: Books, site: number): void {
  for (const scan of books.column<number>("SELECT scan FROM queue WHERE site = ?", site))
    abandon(books, scan, "cancelled", "The scan was cancelled.");
}

/** Ends a scan without grades. The site keeps those it had. */
export function abandon(
  books: Books,
  scan: number,
  state: Extract<ScanState, "cancelled" | "failed" | "unreachable">,
  error: string,
): void {
  const turn = turnOf(books, scan);
  if (!turn) return;
  books.run("DELETE FROM queue WHERE scan = ?", scan);
  books.run("INSERT OR IGNORE INTO discards SELECT job FROM scans WHERE id = ? AND job IS NOT NULL", scan);
  books.update("scans", ["id", scan], { state, error, endedAt: books.now(), job: null });
  books.run("DELETE FROM audit_matches WHERE site = ? AND scan = ?", turn.site, scan);
  books.run("UPDATE audit_sites SET pending = 0, error = ? WHERE site = ? AND pending", error, turn.site);
  if (state === "cancelled") return;

  const site = siteRow(books, turn.site);
  const misses = state === "unreachable" ? site.misses + 1 : 0;
  books.update("sites", ["id", site.id], { status: state, error, misses, lastScan: scan });
  if (misses === 1) retrySoon(books, site);
  if (misses === 2)
    raiseAlert(books, "site.unreachable", site, { text: `${site.name} is unreachable. ${error}` });
}

/** A minute's outage should not leave a weekly site unreachable for a week. */
function retrySoon(books: Books, { id, dueAt }: SiteRow): void {
  if (dueAt !== null) books.update("sites", ["id", id], { dueAt: Math.min(dueAt, books.now() + HOUR_MS) });
}
