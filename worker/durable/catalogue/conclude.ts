import { scoreColumns } from "../../model/catalogue/grades.ts";
import type { RelatedSite } from "../../model/catalogue/related-sites.ts";
import { dayOf, withScores } from "../../model/catalogue/trend.ts";
import { grade, type Health } from "../../model/grades/grade.ts";
import type { Measurements } from "../../model/grades/measure.ts";
import type { HealthProfile } from "../../model/grades/profiles.ts";
import { CATEGORIES } from "../../model/rules/category.ts";
import { judgeFall } from "./alerts/alerts.ts";
import type { CatalogueDb } from "./db.ts";
import { closeFindings } from "./findings/findings.ts";
import { healthOf, type StoredReport, storedReport } from "./history/scans.ts";
import { type Sender, turnFor } from "./history/sender.ts";
import { abandon } from "./scheduler/queue.ts";
import { closeAudits } from "./searches/runs.ts";
import { recordOffers } from "./sites/offers.ts";
import { siteRow } from "./sites/site-row.ts";

const KEPT_REPORTS = 10;

export interface Conclusion {
  measurements: Measurements;
  profileName: string;
  profile: HealthProfile;
  stop: string;
  related: RelatedSite[];
  notes: string[];
  /** Earlier findings that this scan did not get far enough to see. */
  unjudged: number[];
}

/** Grades a scan whose findings and matches have all arrived. A second time, it does nothing. */
export function concludeScan(db: CatalogueDb, sender: Sender, conclusion: Conclusion): void {
  const turn = turnFor(db, sender);
  if (!turn) return;
  const { scan } = turn;
  const { measurements, profile, profileName, stop, notes } = conclusion;
  const { version, histograms, samples, pages } = measurements;
  const now = db.now();
  const site = siteRow(db, turn.site);
  const health = grade(measurements, profile);
  const marks = scoreColumns(health);

  const earlier = storedReport(db, site.scan);
  const before = Object.fromEntries(
    (earlier ? healthOf(earlier).checks : []).map(({ id, failed }) => [id, failed]),
  );
  const report: StoredReport = { measurements: { version, histograms, samples }, profile, before, notes };
  db.run("INSERT INTO reports VALUES (?, ?, ?)", scan, site.id, JSON.stringify(report));
  db.run("DELETE FROM queue WHERE scan = ?", scan);

  const counts = closeFindings(db, turn, conclusion.unjudged);
  db.update("scans", ["id", scan], {
    state: "done",
    endedAt: now,
    ...marks,
    profile: profileName,
    pages,
    stop,
    ...counts,
  });
  const change =
    health.normalised === null || site.normalised === null ? null : health.normalised - site.normalised;
  const status = { status: "graded", error: null, misses: 0, lastScan: scan };
  db.update("sites", ["id", site.id], { ...status, scan, scannedAt: now, ...marks, change, pages });

  const [series] = db.column<ArrayBuffer>("SELECT series FROM trends WHERE site = ?", site.id);
  db.run(
    "INSERT OR REPLACE INTO trends VALUES (?, ?)",
    site.id,
    withScores(new Uint8Array(series ?? []), dayOf(now), marks),
  );
  recordFixes(db, site.id, health, profile);
  recordOffers(db, site.id, conclusion.related);
  closeAudits(db, turn, measurements.audits);
  judgeFall(db, site.id);
  prune(db, site.id);
}

export function concludeUnreachable(db: CatalogueDb, sender: Sender, error: string): void {
  if (turnFor(db, sender)) abandon(db, sender.scan, "unreachable", error);
}

function recordFixes(
  db: CatalogueDb,
  site: number,
  { checks, grades }: Health,
  { weights }: HealthProfile,
): void {
  const whole = CATEGORIES.reduce(
    (sum, category) => sum + (grades[category] === null ? 0 : weights[category]),
    0,
  );
  const rows = checks
    .filter(({ cost, category }) => cost > 0 && weights[category] > 0)
    .map(({ id, category, cost }) => [
      site,
      id,
      category,
      Math.round((100 * cost * weights[category]) / whole) / 100,
    ]);
  db.run("DELETE FROM fixes WHERE site = ?", site);
  db.insert("fixes", ["site", "checkId", "category", "gain"], rows);
}

function prune(db: CatalogueDb, site: number): void {
  const oldCrawls =
    "SELECT id FROM scans WHERE site = ?1 AND job IS NOT NULL ORDER BY id DESC LIMIT -1 OFFSET ?2";
  const kept = db.settings.SITELUME_KEPT_CRAWLS;
  db.run(`INSERT OR IGNORE INTO discards SELECT job FROM scans WHERE id IN (${oldCrawls})`, site, kept);
  db.run(`UPDATE scans SET job = NULL WHERE id IN (${oldCrawls})`, site, kept);
  const oldReports = "SELECT scan FROM reports WHERE site = ? ORDER BY scan DESC LIMIT -1 OFFSET ?";
  db.run(`DELETE FROM reports WHERE scan IN (${oldReports})`, site, Math.max(KEPT_REPORTS, kept));
}
