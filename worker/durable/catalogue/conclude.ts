import { scoreColumns } from "../../model/catalogue/grades.ts";
import type { RelatedSite } from "../../model/catalogue/related-sites.ts";
import { grade } from "../../model/grades/grade.ts";
import type { SiteMeasurements } from "../../model/grades/measure.ts";
import type { HealthProfile } from "../../model/grades/profiles.ts";
import { ruleOf } from "../../model/rules/table.ts";
import type { SearchTotal } from "../../model/searches/matches.ts";
import type { Scope } from "../../model/url/scope.ts";
import { discountOtherRules, judgeFall } from "./alerts/grade-fall.ts";
import type { CatalogueDb } from "./db.ts";
import { closeFindings, type KeptFinding } from "./findings/close-findings.ts";
import { forgetFindings } from "./findings/findings.ts";
import { recordFixes } from "./history/fixes.ts";
import type { ScanGaps } from "./history/gaps.ts";
import { acrossGaps } from "./history/gaps.ts";
import { storedReport } from "./history/scans.ts";
import { activeScan, type Sender } from "./history/sender.ts";
import { addReport, extendTrend, pruneScans, updateScan } from "./history/write-scans.ts";
import { abandon, dequeue, enqueue } from "./scheduler/queue.ts";
import { closeSearches, pendingSearches } from "./searches/runs.ts";
import { saveNormalisedGrades } from "./sites/normalised-grades.ts";
import { recordOffers } from "./sites/offers.ts";
import { siteRow } from "./sites/site-row.ts";
import { markGraded, restartComparison } from "./sites/site-status.ts";

export interface Conclusion {
  measurements: SiteMeasurements;
  profileName: string;
  profile: HealthProfile;
  stop: string;
  scope: Scope | null;
  related: RelatedSite[];
  notes: string[];
  totals: SearchTotal[];
  /** Why its searches may have missed matches. */
  partial: string | null;
  /** The rules that ran, and whose findings were all sent. */
  rules: string[];
  kept: KeptFinding[];
  gaps: ScanGaps;
}

/** Grades a scan whose findings and matches have all arrived. A second time, it does nothing. */
export function concludeScan(db: CatalogueDb, sender: Sender, conclusion: Conclusion): void {
  const active = activeScan(db, sender);
  if (!active) return;
  const { scan } = active;
  const { measurements, profile, profileName, stop, scope, notes, rules } = conclusion;
  const { version, histograms, samples, pages } = measurements;
  const site = siteRow(db, active.site);
  const own = { measurements: { version, histograms, samples }, profile, notes, rules, scope };
  const earlier = storedReport(db, site.scan);
  const isNewVersion = earlier !== undefined && earlier.measurements.version !== version;
  const report = acrossGaps(own, conclusion.gaps, earlier, db.now());
  const health = grade(report.measurements, profile);
  const scores = scoreColumns(health);

  addReport(db, site, scan, report);
  forgetFindings(
    db,
    site.id,
    profile.ignore.filter((id) => !ruleOf(id)?.byDefault),
  );
  const counts = closeFindings(db, active, conclusion.kept);
  dequeue(db, scan);
  updateScan(db, scan, {
    state: "done",
    endedAt: db.now(),
    ...scores,
    profile: profileName,
    pages,
    stop,
    ...counts,
    gradeVersion: version,
    newGradeVersion: Number(isNewVersion),
  });
  markGraded(db, site, scan, scores, pages);
  saveNormalisedGrades(db, site.id, report.measurements);
  extendTrend(db, site.id, scores);
  recordFixes(db, site.id, health, profile);
  recordOffers(db, site.id, conclusion.related);
  closeSearches(db, active, conclusion.totals, conclusion.partial);
  // A search that was asked for after this scan began needs a scan of its own.
  if (pendingSearches(db, site.id).length > 0) enqueue(db, "audit", "s.id = ?", site.id);
  if (isNewVersion) restartComparison(db, site.id);
  else discountOtherRules(db, site, report.measurements);
  judgeFall(db, site.id);
  pruneScans(db, site.id);
}

export function concludeUnreachable(db: CatalogueDb, sender: Sender, error: string): void {
  if (activeScan(db, sender)) abandon(db, sender.scan, "unreachable", error);
}
