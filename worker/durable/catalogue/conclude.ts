import { flatMarks } from "../../model/catalogue/grades.ts";
import type { RelatedSite } from "../../model/catalogue/related-sites.ts";
import { dayOf, withMarks } from "../../model/catalogue/trend.ts";
import { grade, type Health } from "../../model/grades/grade.ts";
import type { Measurements } from "../../model/grades/measure.ts";
import type { HealthProfile } from "../../model/grades/profiles.ts";
import { CATEGORIES } from "../../model/rules/category.ts";
import { judgeFall } from "./alerts.ts";
import { closeAudits } from "./audit-runs.ts";
import type { Books } from "./books.ts";
import { closeFindings } from "./findings.ts";
import { recordOffers } from "./offers.ts";
import { abandon } from "./queue.ts";
import { healthOf, type StoredReport, storedReport } from "./scans.ts";
import { type Sender, turnFor } from "./sender.ts";
import { siteRow } from "./site-row.ts";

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
export function concludeScan(books: Books, sender: Sender, conclusion: Conclusion): void {
  const turn = turnFor(books, sender);
  if (!turn) return;
  const { scan } = turn;
  const { measurements, profile, profileName, stop, notes } = conclusion;
  const { version, histograms, samples, pages } = measurements;
  const now = books.now();
  const site = siteRow(books, turn.site);
  const health = grade(measurements, profile);
  const marks = flatMarks(health);

  const earlier = storedReport(books, site.scan);
  const before = Object.fromEntries(
    (earlier ? healthOf(earlier).checks : []).map(({ id, failed }) => [id, failed]),
  );
  const report: StoredReport = { measurements: { version, histograms, samples }, profile, before, notes };
  books.run("INSERT INTO reports VALUES (?, ?, ?)", scan, site.id, JSON.stringify(report));
  books.run("DELETE FROM queue WHERE scan = ?", scan);

  const counts = closeFindings(books, turn, conclusion.unjudged);
  books.update("scans", ["id", scan], {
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
  books.update("sites", ["id", site.id], { ...status, scan, scannedAt: now, ...marks, change, pages });

  const [series] = books.column<ArrayBuffer>("SELECT series FROM trends WHERE site = ?", site.id);
  books.run(
    "INSERT OR REPLACE INTO trends VALUES (?, ?)",
    site.id,
    withMarks(new Uint8Array(series ?? []), dayOf(now), marks),
  );
  recordFixes(books, site.id, health, profile);
  recordOffers(books, site.id, conclusion.related);
  closeAudits(books, turn, measurements.audits);
  judgeFall(books, site.id);
  prune(books, site.id);
}

export function concludeUnreachable(books: Books, sender: Sender, error: string): void {
  if (turnFor(books, sender)) abandon(books, sender.scan, "unreachable", error);
}

function recordFixes(
  books: Books,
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
  books.run("DELETE FROM fixes WHERE site = ?", site);
  books.insert("fixes", ["site", "checkId", "category", "gain"], rows);
}

function prune(books: Books, site: number): void {
  const oldCrawls =
    "SELECT id FROM scans WHERE site = ?1 AND job IS NOT NULL ORDER BY id DESC LIMIT -1 OFFSET ?2";
  const kept = books.settings.SITELUME_KEPT_CRAWLS;
  books.run(`INSERT OR IGNORE INTO discards SELECT job FROM scans WHERE id IN (${oldCrawls})`, site, kept);
  books.run(`UPDATE scans SET job = NULL WHERE id IN (${oldCrawls})`, site, kept);
  const oldReports = "SELECT scan FROM reports WHERE site = ? ORDER BY scan DESC LIMIT -1 OFFSET ?";
  books.run(`DELETE FROM reports WHERE scan IN (${oldReports})`, site, Math.max(KEPT_REPORTS, kept));
}
