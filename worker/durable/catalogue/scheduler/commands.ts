// What a user can ask of the queue.

import type { QueuedScan, ScanQueue, ScanSummary } from "../../../model/catalogue/scan.ts";
import type { CatalogueSearch } from "../../../model/catalogue/search.ts";
import { Refusal } from "../../../model/problem.ts";
import { iso } from "../../../model/time.ts";
import { whereOf } from "../../listing.ts";
import type { CatalogueDb } from "../db.ts";
import { type ScanName, scanRow, toScan, updateScan } from "../history/scans.ts";
import { getSearch, insertSearch, markPending, type NewSearch } from "../searches/searches.ts";
import type { Selection } from "../sites/inputs.ts";
import { LABEL, selecting, siteRow } from "../sites/site-row.ts";
import { abandon, enqueue, placeAt, type QueueEntry, queueEntry } from "./queue.ts";

/** A scan of one site goes to the head of the queue, since someone is waiting for it. */
export function scanSite(db: CatalogueDb, id: number): ScanSummary {
  if (siteRow(db, id).archived) throw new Refusal(409, `Site ${id} is archived. Bring it back to scan it.`);
  enqueue(db, "request", "s.id = ?", id);
  db.run("UPDATE queue SET place = ? WHERE site = ? AND turns = 0", placeAt(db, "head"), id);
  return toScan(scanRow(db, id, db.number("SELECT scan FROM queue WHERE site = ?", id)));
}

/** The owner says that what seemed to stand in for the site, or for a part, is there for good. The next scan takes it so. */
export function acceptSite(db: CatalogueDb, id: number): ScanSummary {
  if (siteRow(db, id).standIn === null)
    throw new Refusal(409, `The latest scan of site ${id} met no stand-in, so there is nothing to accept.`);
  const scan = scanSite(db, id);
  updateScan(db, scan.id, { cause: "acceptance" });
  return { ...scan, cause: "acceptance" };
}

export function scanSites(db: CatalogueDb, selection: Selection): number {
  return enqueue(db, "request", ...whereOf(selecting({ ...selection, archived: false })));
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

export function addSearch(db: CatalogueDb, search: NewSearch): CatalogueSearch {
  const id = insertSearch(db, search);
  return search.run ? runSearch(db, id) : getSearch(db, id);
}

/** The text of pages is not stored, so searching a site means scanning it. */
export function runSearch(db: CatalogueDb, id: number): CatalogueSearch {
  enqueue(db, "audit", ...markPending(db, id));
  return getSearch(db, id);
}

type Row = Pick<QueuedScan, "scan" | "state" | "cause" | "pages" | "pending"> & {
  label: string;
  since: number;
};

const FAILING = "NOT s.archived AND s.status IN ('unreachable', 'failed')";

export function queueView(db: CatalogueDb, limit: number): ScanQueue {
  const entries = (running: number, most: number): (Row & QueueEntry)[] =>
    db.all(
      `SELECT q.*, state, cause, c.pages, ${LABEL} AS label FROM queue q JOIN scans c ON c.id = q.scan
       JOIN sites s ON s.id = q.site WHERE running = ? ORDER BY place LIMIT ?`,
      running,
      most,
    );
  const failed = db.all<Row & { error: string }>(
    `SELECT c.id AS scan, state, cause, c.pages, 0 AS pending, endedAt AS since, c.error, ${LABEL} AS label
     FROM sites s JOIN scans c ON c.id = s.lastScan WHERE ${FAILING} ORDER BY endedAt DESC LIMIT ?`,
    limit,
  );
  const running = entries(1, -1);
  return {
    cap: db.settings.SITELUME_SCANS,
    counts: {
      running: running.length,
      waiting: db.number("SELECT count(*) FROM queue WHERE running = 0"),
      failed: db.number(`SELECT count(*) FROM sites s WHERE ${FAILING}`),
    },
    regrading: db.number("SELECT count(*) FROM regrades"),
    running: running.map((entry) => toQueued(entry, entry.trouble ?? activityOf(entry))),
    waiting: entries(0, limit).map((entry, ahead) => toQueued(entry, waitOf(entry, ahead, running.length))),
    failed: failed.map((row) => toQueued(row, row.error)),
  };
}

function activityOf({ pages, pending }: Row): string {
  if (pending > 0) return "It is crawling.";
  return pages > 0 ? "It is finishing and being graded." : "It is starting.";
}

function waitOf({ turns, trouble }: QueueEntry, ahead: number, running: number): string {
  const before = trouble ?? (turns > 0 ? "It made way for others, and will go on where it stopped." : "");
  const place = ahead === 0 ? "It is next" : `It waits behind ${ahead.toLocaleString("en")} more`;
  return `${before} ${place}, with ${running} running.`.trim();
}

function toQueued({ scan, label, state, cause, since, pages, pending }: Row, why: string): QueuedScan {
  return { scan, site: JSON.parse(label), state, cause, since: iso(since), pages, pending, why };
}
