import { dayOf } from "../../../model/catalogue/trend.ts";
import type { Measurements } from "../../../model/grades/measure.ts";
import { SEARCH_LIMITS, type Search, type SearchMatch } from "../../../model/searches/search.ts";
import type { CatalogueDb } from "../db.ts";
import { type Sender, turnFor } from "../history/sender.ts";
import { enqueue, type QueueEntry } from "../scheduler/queue.ts";
import { AUDITED, type AuditRow, coveredBy } from "./searches.ts";

const WAITING = "SELECT audit FROM audit_sites WHERE site = ? AND pending";

/** The saved audits that cover a site now, and the audits that wait for it. */
export function auditsFor(db: CatalogueDb, site: number): Search[] {
  const waiting = new Set(db.column<number>(WAITING, site));
  function applies(audit: AuditRow): boolean {
    const [where, ...values] = coveredBy(audit);
    return (
      waiting.has(audit.id) ||
      db.number(`SELECT count(*) FROM sites s WHERE s.id = ? AND ${where}`, site, ...values) > 0
    );
  }
  const candidates = db.all<AuditRow>(
    `SELECT * FROM audits WHERE saved OR id IN (${WAITING}) ORDER BY saved DESC, id`,
    site,
  );
  return candidates
    .filter(applies)
    .slice(0, SEARCH_LIMITS.audits)
    .map(({ id, search }) => ({ ...JSON.parse(search), id: String(id) }));
}

/** Matches are shown only once their scan has concluded. */
export function recordMatches(db: CatalogueDb, sender: Sender, matches: SearchMatch[]): void {
  const turn = turnFor(db, sender);
  if (!turn) return;
  const alive = new Set(db.column<number>("SELECT id FROM audits"));
  const rows = matches
    .filter(({ audit }) => alive.has(Number(audit)))
    .map(({ audit, place, ...item }) => [Number(audit), turn.site, turn.scan, place, JSON.stringify(item)]);
  db.insert("audit_matches", ["audit", "site", "scan", "place", "item"], rows, "ON CONFLICT DO NOTHING");
}

export function closeAudits(
  db: CatalogueDb,
  { site, scan }: QueueEntry,
  totals: Measurements["audits"],
): void {
  const now = db.now();
  for (const { id, pages, matches } of totals) {
    const audit = Number(id);
    db.run(
      `INSERT OR REPLACE INTO audit_sites (audit, site, scan, searchedAt, pages, matches)
       SELECT id, ?, ?, ?, ?, ? FROM audits WHERE id = ?`,
      site,
      scan,
      now,
      pages,
      matches,
      audit,
    );
    db.run("DELETE FROM audit_matches WHERE audit = ? AND site = ? AND scan != ?", audit, site, scan);
    db.run(
      `INSERT OR REPLACE INTO audit_days SELECT audit, ?, sum(a.pages), sum(matches) FROM ${AUDITED} WHERE audit = ? GROUP BY audit`,
      dayOf(now),
      audit,
    );
  }
  // A saved audit that this scan did not carry no longer covers the site, so its old matches must not linger.
  const stale =
    "SELECT audit FROM audit_sites JOIN audits ON id = audit WHERE site = ?1 AND saved AND NOT pending AND scan IS NOT ?2";
  db.run(`DELETE FROM audit_matches WHERE site = ?1 AND audit IN (${stale})`, site, scan);
  db.run(`DELETE FROM audit_sites WHERE site = ?1 AND audit IN (${stale})`, site, scan);
  // These were asked for after the scan began.
  if (db.column(WAITING, site).length > 0) enqueue(db, "audit", "s.id = ?", site);
}
