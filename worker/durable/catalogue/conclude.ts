import { scoreColumns } from "../../model/catalogue/grades.ts";
import type { IncidentReport } from "../../model/catalogue/incident.ts";
import type { RelatedSite } from "../../model/catalogue/related-sites.ts";
import { grade } from "../../model/grades/grade.ts";
import { judgesMorePages } from "../../model/grades/histograms.ts";
import type { SiteMeasurements } from "../../model/grades/measure.ts";
import type { HealthProfile } from "../../model/grades/profiles.ts";
import type { SearchTotal } from "../../model/searches/matches.ts";
import type { Scope } from "../../model/url/scope.ts";
import { judgeFall, raiseAlert, realChange } from "./alerts/alerts.ts";
import { followIncidents } from "./alerts/incidents.ts";
import type { CatalogueDb } from "./db.ts";
import { closeFindings, type Verdicts } from "./findings/close-findings.ts";
import { forgetFindings } from "./findings/findings.ts";
import { countSetAside } from "./findings/mark-set-aside.ts";
import { recordFixes } from "./history/portfolio.ts";
import { acrossGaps, type ScanGaps, saveLandmarks } from "./history/scan-before.ts";
import { addReport, extendTrend, pruneScans, storedReport, updateScan } from "./history/scans.ts";
import { activeScan, type Sender } from "./history/sender.ts";
import type { Landmark } from "./landmarks.ts";
import { abandon, dequeue, enqueue } from "./scheduler/queue.ts";
import { closeSearches, pendingSearches } from "./searches/searches.ts";
import { haveSameSetAside } from "./set-aside/covers.ts";
import { regradeIfStale } from "./set-aside/regrades.ts";
import { recordOffers } from "./sites/offers.ts";
import { siteRow } from "./sites/site-row.ts";
import {
  markGraded,
  markStart,
  type ScanStart,
  saveNormalisedGrades,
  setBaseline,
} from "./sites/site-status.ts";

export interface Conclusion extends Verdicts {
  measurements: SiteMeasurements;
  profileName: string;
  profile: HealthProfile;
  stop: string;
  scope: Scope | null;
  /** A list has none. */
  start?: ScanStart;
  related: RelatedSite[];
  notes: string[];
  totals: SearchTotal[];
  /** Why its searches may have missed matches. */
  partial: string | null;
  /** The rules that ran, and whose findings were all sent. */
  rules: string[];
  gaps: ScanGaps;
  options: Record<string, unknown>;
  /** It has other options than the scan before, or the site begins afresh. */
  hasOtherView: boolean;
  /** The rules that have findings which it could not see, and which the scan before could not. */
  unknown: string[];
  sawMoreOf: string[];
  landmarks: Landmark[];
  /** What stood in for a part of the site. */
  standIn: string | null;
  incidents: IncidentReport[];
  /** The ids of what its measurements leave out. */
  setAside: number[];
}

const NOT_COMPARED =
  "This scan and the one before did not see the same pages in the same way, so only new findings count as a fall.";

/** Grades a scan whose findings and matches have all arrived. A second time, it does nothing. */
export function concludeScan(db: CatalogueDb, sender: Sender, conclusion: Conclusion): void {
  const active = activeScan(db, sender);
  if (!active) return;
  const { scan } = active;
  const {
    measurements,
    profile,
    profileName,
    stop,
    scope,
    notes,
    rules,
    options,
    unknown,
    hasOtherView,
    standIn,
  } = conclusion;
  const { version, histograms, samples, causes, pages } = measurements;
  const site = siteRow(db, active.site);
  const earlier = storedReport(db, site.scan);
  const isNewVersion = earlier !== undefined && earlier.measurements.version !== version;
  const standInScans = standIn ? (earlier?.standInScans ?? 0) + 1 : undefined;
  const own = {
    measurements: { version, histograms, samples, causes },
    profile,
    notes,
    rules,
    scope,
    options,
    unknown,
    standInScans,
    setAside: conclusion.setAside,
  };
  const report = acrossGaps(own, conclusion.gaps, hasOtherView ? undefined : earlier, db.now());
  const health = grade(report.measurements, profile);
  const scores = scoreColumns(health);
  const sawMore = conclusion.sawMoreOf.some(
    (rule) => earlier && judgesMorePages(rule, measurements, earlier.measurements),
  );
  const sawTheSame = !hasOtherView && !sawMore && (!earlier || haveSameSetAside(earlier, own));

  if (!sawTheSame) report.notes = [...report.notes, NOT_COMPARED];
  addReport(db, active, report, sawTheSame && !isNewVersion ? earlier : undefined);
  saveLandmarks(db, site.id, conclusion.landmarks);
  forgetFindings(db, site.id, profile.ignore);
  const counts = closeFindings(db, active, conclusion);
  dequeue(db, scan);
  updateScan(db, scan, {
    state: "done",
    endedAt: db.now(),
    ...scores,
    profile: profileName,
    pages,
    stop,
    ...counts,
    setAside: countSetAside(db, site.id),
    gradeVersion: version,
    newGradeVersion: Number(isNewVersion),
  });
  const [from, to] = [site.normalised, scores.normalised];
  let change: number | null = null;
  if (earlier && !isNewVersion && from !== null && to !== null) {
    const counted = realChange(db, site, earlier.measurements, report.measurements, sawTheSame);
    // Pages that come back bring their old findings as new ones. Those are no more of a fall than the score shows.
    const real = sawMore && !hasOtherView ? Math.max(counted, to - from) : counted;
    // The score that a fall is measured from moves by as much as the score did for other reasons.
    setBaseline(db, site.id, Math.min(100, (site.baseline ?? from) + to - from - real), site.baselineScan);
    if (sawTheSame || real < 0) change = real;
  } else if (isNewVersion || !sawTheSame) setBaseline(db, site.id, to, scan);
  markGraded(db, site.id, scan, { ...scores, change, pages, standIn });
  if (conclusion.start) markStart(db, site, conclusion.start);
  saveNormalisedGrades(db, site.id, report.measurements);
  extendTrend(db, site.id, scores);
  recordFixes(db, site.id, health, profile);
  recordOffers(db, site.id, conclusion.related);
  closeSearches(db, active, conclusion.totals, conclusion.partial);
  // A search that was asked for after this scan began needs a scan of its own.
  if (pendingSearches(db, site.id).length > 0) enqueue(db, "audit", "s.id = ?", site.id);
  regradeIfStale(db, site.id);
  followIncidents(db, active, conclusion.incidents);
  judgeFall(db, site.id);
  if (standInScans === 2)
    raiseAlert(db, "section.unreachable", site, {
      text: `A part of ${site.name} cannot be seen. ${standIn}`,
    });
  pruneScans(db, site.id);
}

export function concludeUnreachable(db: CatalogueDb, sender: Sender, error: string, isStandIn = false): void {
  if (activeScan(db, sender)) abandon(db, sender.scan, "unreachable", error, isStandIn);
}
