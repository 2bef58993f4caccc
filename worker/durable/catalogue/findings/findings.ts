import type { Change } from "../../../model/catalogue/finding.ts";
import { type RecheckRules, sawFailing, sawMended, type Watch } from "../../../model/catalogue/watch.ts";
import type { Severity } from "../../../model/rules/finding.ts";
import { parseUrl } from "../../../model/url/parse-url.ts";
import type { ListedFinding } from "../../jobs/results/finding-list.ts";
import { alertConfirmed } from "../alerts/alerts.ts";
import type { CatalogueDb } from "../db.ts";
import { type Sender, turnFor } from "../history/sender.ts";
import type { QueueEntry } from "../scheduler/queue.ts";

export const RANKS: Record<Severity, number> = { error: 0, warning: 1, info: 2 };

export interface FindingRow {
  id: number;
  site: number;
  url: string;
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

/** The row's time counts, since archiving a site ends its rechecks there. */
export function watchOf({ watch, dueAt }: FindingRow): Watch | undefined {
  return watch ? { ...JSON.parse(watch), dueAt } : undefined;
}

export function saveWatch(db: CatalogueDb, id: number, { dueAt, ...watch }: Watch): void {
  db.update("findings", ["id", id], { state: watch.state, dueAt });
  db.update("finding_details", ["finding", id], { watch: JSON.stringify(watch) });
}

/** Takes some of a scan's findings. Taking them again changes nothing. */
export function recordFindings(db: CatalogueDb, sender: Sender, found: ListedFinding[]): void {
  const turn = turnFor(db, sender);
  if (!turn) return;
  const { site, scan } = turn;
  const now = db.now();
  const lastGraded = db.number("SELECT scan FROM sites WHERE id = ?", site);
  const certain: ListedFinding[] = [];
  for (const finding of found) {
    const { kind, url, severity, message } = finding;
    const old = db.first<FindingRow>(
      `SELECT * FROM ${FINDINGS} WHERE site = ? AND kind = ? AND url = ?`,
      site,
      kind,
      url,
    );
    if (old?.seen === scan) continue;
    const isNew = !old || old.goneAt !== null || (old.change === "new" && old.seen > lastGraded);
    const id = db.number(
      `INSERT INTO findings (site, kind, url, rank, change, seen, firstSeenAt) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
       ON CONFLICT DO UPDATE SET rank = ?4, change = ?5, seen = ?6, goneAt = NULL RETURNING id`,
      site,
      kind,
      url,
      RANKS[severity],
      isNew ? "new" : "standing",
      scan,
      now,
    );
    db.run(
      "INSERT INTO finding_details (finding, item) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET item = ?2",
      id,
      JSON.stringify(finding),
    );
    if (kind !== "broken") continue;

    const before = old && watchOf(old);
    const watch = sawFailing(before, [now, false, message], recheckRules(db));
    // What is no URL cannot be asked for again, and cannot start to work.
    const isHopeless = !/^https?:$/.test(parseUrl(url)?.protocol ?? "");
    saveWatch(db, id, isHopeless ? { ...watch, state: "confirmed", dueAt: null } : watch);
    if (isHopeless && before?.state !== "confirmed") certain.push(finding);
  }
  alertConfirmed(db, site, certain);
}

/** Findings of earlier scans that this one has not sent, each with the first page that linked to it. */
export function unseenFindings(
  db: CatalogueDb,
  { scan }: Sender,
): { id: number; kind: string; url: string; from: string | null }[] {
  return db.all(
    `SELECT f.id, kind, url, item ->> '$.from[0].url' AS "from" FROM ${FINDINGS}
     WHERE site = (SELECT site FROM scans WHERE id = ?1) AND seen != ?1 AND goneAt IS NULL`,
    scan,
  );
}

/** A dead link that now times out or keeps us out, in scan `?1` of site `?2`, has not been seen to work. */
const UNVERIFIED_NOW = `kind = 'broken' AND goneAt IS NULL
  AND url IN (SELECT url FROM findings WHERE site = ?2 AND kind = 'unverified' AND seen = ?1)`;

/** What a scan did not send is mended, unless it is `unjudged`. */
export function closeFindings(
  db: CatalogueDb,
  { site, scan }: QueueEntry,
  unjudged: number[],
): Record<Change, number> {
  const now = db.now();
  db.run(
    `UPDATE findings SET seen = ?1, change = iif(change = 'new', 'standing', change)
     WHERE site = ?2 AND (id IN (SELECT value FROM json_each(?3)) OR (${UNVERIFIED_NOW}))`,
    scan,
    site,
    JSON.stringify(unjudged),
  );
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
  db.run(`UPDATE findings SET change = 'mended', goneAt = ? WHERE ${unseen}`, now, site, scan);
  countBroken(db, site);
  const open = (change: Change): number => count(`site = ? AND seen = ? AND change = '${change}'`);
  return { new: open("new"), mended, standing: open("standing") };
}

export function countBroken(db: CatalogueDb, site: number): void {
  const broken = "SELECT count(*) FROM findings WHERE site = ?1 AND kind = 'broken' AND change != 'mended'";
  db.run(`UPDATE sites SET broken = (${broken}) WHERE id = ?1`, site);
}
