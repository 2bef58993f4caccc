// A scan notes the earlier findings that still stand as lists of ids, hundreds to a row, until it leaves the queue.

import type { Change } from "../../../model/catalogue/finding.ts";
import { sawMended } from "../../../model/catalogue/watch.ts";
import type { EarlierFault } from "../../../model/changes/evidence.ts";
import { iso } from "../../../model/time.ts";
import { batches } from "../../batches.ts";
import type { ListedFinding } from "../../jobs/results/finding-list.ts";
import type { CatalogueDb } from "../db.ts";
import { UNKNOWN_FOR_MS } from "../history/scan-before.ts";
import { type ActiveScan, activeScan, type Sender } from "../history/sender.ts";
import { countBroken } from "../sites/site-status.ts";
import { FINDINGS, type FindingRow, saveWatch, watchOf } from "./findings.ts";

/** Holds for the open findings of the site `?1` that the scan `?2` has neither written nor sighted. */
const UNSEEN = `site = ?1 AND seen != ?2 AND goneAt IS NULL
  AND id NOT IN (SELECT value FROM sightings, json_each(findings) WHERE scan = ?2)`;

export function addSightings(db: CatalogueDb, scan: number, ids: number[]): void {
  if (ids.length > 0) db.run("INSERT INTO sightings VALUES (?, ?)", scan, JSON.stringify(ids));
}

const AMONG = "id IN (SELECT value FROM json_each(?))";
const FAULTS_AT_ONCE = 500;

/** An earlier finding that a scan did not send, and that is not mended: it did not fit, or it is unknown. */
type KeptFinding = [id: number, whyUnknown: string | null];

/** What a scan makes of the findings that it alone has, or alone lacks. */
export interface Verdicts {
  kept: KeptFinding[];
  /** Earlier findings that are neither open nor mended, since they would not be findings on this scan's terms. */
  dropped: number[];
  /** Findings that are not new, since the scan before could not have seen them. */
  foundLate: number[];
}

export type StoredFault = EarlierFault & { id: number; fix?: string };

/** The open findings of earlier scans that this one has not sent, a few hundred at a time, from after an id. */
export function unseenFindings(db: CatalogueDb, sender: Sender, after: number): StoredFault[] {
  return faultsWhere(db, sender, after, UNSEEN);
}

/** The same for those that this one has sent, and that the scan before did not have. */
export function newFindings(db: CatalogueDb, sender: Sender, after: number): StoredFault[] {
  return faultsWhere(db, sender, after, "site = ?1 AND seen = ?2 AND change = 'new'");
}

function faultsWhere(db: CatalogueDb, sender: Sender, after: number, where: string): StoredFault[] {
  const active = activeScan(db, sender);
  if (!active) return [];
  const rows = db.all<Pick<FindingRow, "id" | "item">>(
    `SELECT id, item FROM ${FINDINGS} WHERE f.id IN
       (SELECT id FROM findings WHERE ${where} AND id > ?3 ORDER BY id LIMIT ${FAULTS_AT_ONCE}) ORDER BY id`,
    active.site,
    active.scan,
    after,
  );
  return rows.map(({ id, item }) => {
    const { kind, url, word, fix, from, referrers }: ListedFinding = JSON.parse(item);
    return {
      id,
      kind,
      url,
      word,
      fix,
      sources: from.map((place) => place.url),
      hasMore: referrers > from.length,
    };
  });
}

/** Marks the earlier findings that this scan did not send as mended, except those it kept or dropped. Returns the counts. */
export function closeFindings(
  db: CatalogueDb,
  { site, scan }: ActiveScan,
  { kept, dropped, foundLate }: Verdicts,
): Record<Change, number> {
  const now = db.now();
  for (const ids of batches(dropped)) db.run(`DELETE FROM findings WHERE ${AMONG}`, JSON.stringify(ids));
  for (const ids of batches(foundLate))
    db.run(`UPDATE findings SET change = 'standing', newIn = NULL WHERE ${AMONG}`, JSON.stringify(ids));
  for (const batch of batches(kept)) keepFindings(db, scan, batch);
  const count = (where: string, ...values: unknown[]): number =>
    db.number(`SELECT count(*) FROM findings WHERE ${where}`, site, ...values);
  const mended = count(`${UNSEEN} AND aside IS NULL`, scan);
  const watched = `SELECT f.*, watch FROM ${FINDINGS} WHERE ${UNSEEN} AND watch IS NOT NULL`;
  for (const row of db.all<FindingRow>(watched, site, scan)) {
    const watch = watchOf(row);
    if (watch) saveWatch(db, row.id, sawMended(watch, now));
  }
  db.run(
    `UPDATE finding_details SET item = json_remove(item, '$.unknown')
     WHERE finding IN (SELECT id FROM findings WHERE ${UNSEEN}) AND item ->> '$.unknown' IS NOT NULL`,
    site,
    scan,
  );
  db.run(`UPDATE findings SET change = 'mended', goneAt = ?3 WHERE ${UNSEEN}`, site, scan, now);
  countBroken(db, site);
  const added = count("site = ? AND seen = ? AND change = 'new' AND aside IS NULL", scan);
  return { new: added, mended, standing: count("site = ? AND change != 'mended' AND aside IS NULL") - added };
}

function keepFindings(db: CatalogueDb, scan: number, kept: KeptFinding[]): void {
  const [ids, json] = [kept.map(([id]) => id), JSON.stringify(kept)];
  addSightings(db, scan, ids);
  db.run(
    `UPDATE finding_details SET item = json_patch(item, json_object('unknown', iif(value ->> 1 IS NULL, NULL,
       json_object('why', value ->> 1, 'since', coalesce(item ->> '$.unknown.since', ?)))))
     FROM json_each(?) WHERE finding = value ->> 0 AND item ->> '$.unknown.why' IS NOT value ->> 1`,
    iso(db.now()),
    json,
  );
  const forgotten = `SELECT finding FROM finding_details
    WHERE finding IN (SELECT value ->> 0 FROM json_each(?)) AND item ->> '$.unknown.since' < ?`;
  db.run(`DELETE FROM findings WHERE id IN (${forgotten})`, json, iso(db.now() - UNKNOWN_FOR_MS));
}
