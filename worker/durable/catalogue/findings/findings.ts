import type { Change } from "../../../model/catalogue/finding.ts";
import { type RecheckRules, sawFailing, sawMended, type Watch } from "../../../model/catalogue/watch.ts";
import type { EarlierFault } from "../../../model/changes/evidence.ts";
import { hasRun } from "../../../model/changes/evidence.ts";
import { identityOf, type Severity } from "../../../model/rules/finding.ts";
import { DAY_MS, iso } from "../../../model/time.ts";
import { parseUrl } from "../../../model/url/parse-url.ts";
import { batches } from "../../batches.ts";
import type { ListedFinding } from "../../jobs/results/finding-list.ts";
import { alertConfirmed } from "../alerts/alerts.ts";
import type { CatalogueDb } from "../db.ts";
import { UNKNOWN_FOR_MS } from "../history/gaps.ts";
import { storedReport } from "../history/scans.ts";
import type { ActiveScan, Sender } from "../history/sender.ts";
import { activeScan } from "../history/sender.ts";
import { countBroken } from "../sites/site-status.ts";

const UNSEEN_AT_ONCE = 500;
const KEPT_MENDED_MS = 90 * DAY_MS;

export const RANKS: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

export interface FindingRow {
  id: number;
  site: number;
  url: string;
  rank: number;
  change: Change;
  seen: number;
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
export function watchOf({ watch, dueAt }: FindingRow): Watch | undefined {
  return watch ? { ...JSON.parse(watch), dueAt } : undefined;
}

export function saveWatch(db: CatalogueDb, id: number, { dueAt, ...watch }: Watch): void {
  db.update("findings", ["id", id], { state: watch.state, dueAt });
  db.update("finding_details", ["finding", id], { watch: JSON.stringify(watch) });
}

/** Stores one batch of a scan's findings. Sending the same batch again changes nothing. */
export function recordFindings(db: CatalogueDb, sender: Sender, found: ListedFinding[]): void {
  const active = activeScan(db, sender);
  if (!active) return;
  const { site, scan } = active;
  const now = db.now();
  const lastGraded = db.number("SELECT scan FROM sites WHERE id = ?", site);
  const earlier = storedReport(db, lastGraded);
  const confirmed: ListedFinding[] = [];
  for (const finding of found) {
    const { kind, url, message } = finding;
    // The column `url` holds a misspelt word in place of its page, which may change while the word stays.
    const old = db.first<FindingRow>(
      `SELECT * FROM ${FINDINGS} WHERE site = ? AND kind = ? AND url = ?`,
      site,
      kind,
      identityOf(finding),
    );
    if (old?.seen === scan) continue;
    // A finding that only an ungraded scan has seen so far was never reported as new, so it still is.
    const isUnknown = !old || old.goneAt !== null || (old.change === "new" && old.seen > lastGraded);
    // If the scan before did not run the rule, the fault may have been there all along.
    const isNew = isUnknown && (!earlier || hasRun(kind, earlier));
    const id = saveFinding(db, active, finding, isNew ? "new" : "standing", old);
    if (kind !== "broken") continue;

    const before = old && watchOf(old);
    const watch = sawFailing(before, [now, false, message], recheckRules(db));
    // A link that is not a valid http URL cannot be rechecked and will never work, so it is confirmed at once.
    const isMalformed = !/^https?:$/.test(parseUrl(url)?.protocol ?? "");
    saveWatch(db, id, isMalformed ? { ...watch, state: "confirmed", dueAt: null } : watch);
    if (isMalformed && before?.state !== "confirmed") confirmed.push(finding);
  }
  alertConfirmed(db, site, confirmed);
}

/** Rows written are billed, and a column that is set rewrites its indexes, so only what has changed is set. */
function saveFinding(
  db: CatalogueDb,
  { site, scan }: ActiveScan,
  finding: ListedFinding,
  change: Change,
  old: FindingRow | undefined,
): number {
  const rank = RANKS[finding.severity];
  const item = JSON.stringify(finding);
  if (old) {
    const isMoved = old.rank !== rank || old.change !== change;
    db.update("findings", ["id", old.id], { seen: scan, goneAt: null, ...(isMoved && { rank, change }) });
    if (item !== old.item) db.update("finding_details", ["finding", old.id], { item });
    return old.id;
  }
  const id = db.number(
    "INSERT INTO findings (site, kind, url, rank, change, seen, firstSeenAt) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
    site,
    finding.kind,
    identityOf(finding),
    rank,
    change,
    scan,
    db.now(),
  );
  db.run("INSERT INTO finding_details (finding, item) VALUES (?, ?)", id, item);
  return id;
}

/** The open findings of earlier scans that this one has not sent, a few hundred at a time, from after an id. */
export function unseenFindings(
  db: CatalogueDb,
  { scan }: Sender,
  after: number,
): (EarlierFault & { id: number })[] {
  const rows = db.all<Pick<FindingRow, "id" | "item">>(
    `SELECT f.id, item FROM ${FINDINGS}
     WHERE site = (SELECT site FROM scans WHERE id = ?1) AND seen != ?1 AND goneAt IS NULL AND f.id > ?2
     ORDER BY f.id LIMIT ${UNSEEN_AT_ONCE}`,
    scan,
    after,
  );
  return rows.map(({ id, item }) => {
    const { kind, url, word, from, referrers }: ListedFinding = JSON.parse(item);
    return { id, kind, url, word, sources: from.map((place) => place.url), hasMore: referrers > from.length };
  });
}

/** An earlier finding that a scan did not send, and that is not mended: it did not fit, or it is unknown. */
export type KeptFinding = [id: number, whyUnknown: string | null];

/** Marks the earlier findings that this scan did not send as mended, except those it `kept`. Returns the counts. */
export function closeFindings(
  db: CatalogueDb,
  { site, scan }: ActiveScan,
  kept: KeptFinding[],
): Record<Change, number> {
  const now = db.now();
  for (const batch of batches(kept)) keepFindings(db, scan, JSON.stringify(batch));
  const unseen = "site = ? AND seen != ? AND goneAt IS NULL";
  const count = (where: string): number =>
    db.number(`SELECT count(*) FROM findings WHERE ${where}`, site, scan);
  const mended = count(unseen);
  for (const row of db.all<FindingRow>(
    `SELECT f.*, watch FROM ${FINDINGS} WHERE ${unseen} AND watch IS NOT NULL`,
    site,
    scan,
  )) {
    const watch = watchOf(row);
    if (watch) saveWatch(db, row.id, sawMended(watch, now));
  }
  db.run(
    `UPDATE finding_details SET item = json_remove(item, '$.unknown') WHERE finding IN (SELECT id FROM findings WHERE ${unseen})`,
    site,
    scan,
  );
  db.run(`UPDATE findings SET change = 'mended', goneAt = ? WHERE ${unseen}`, now, site, scan);
  countBroken(db, site);
  const open = (change: Change): number => count(`site = ? AND seen = ? AND change = '${change}'`);
  return { new: open("new"), mended, standing: open("standing") };
}

function keepFindings(db: CatalogueDb, scan: number, kept: string): void {
  const ids = "SELECT value ->> 0 FROM json_each(?)";
  db.run(
    `UPDATE findings SET seen = ?, change = iif(change = 'new', 'standing', change) WHERE id IN (${ids})`,
    scan,
    kept,
  );
  db.run(
    `UPDATE finding_details SET item = json_patch(item, json_object('unknown', iif(value ->> 1 IS NULL, NULL,
       json_object('why', value ->> 1, 'since', coalesce(item ->> '$.unknown.since', ?)))))
     FROM json_each(?) WHERE finding = value ->> 0`,
    iso(db.now()),
    kept,
  );
  const forgotten = `SELECT finding FROM finding_details WHERE finding IN (${ids}) AND item ->> '$.unknown.since' < ?`;
  db.run(`DELETE FROM findings WHERE id IN (${forgotten})`, kept, iso(db.now() - UNKNOWN_FOR_MS));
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
