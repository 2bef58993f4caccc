// When something is set aside or comes back, the site's latest scan is graded again from its crawl.

import { scoreColumns } from "../../model/catalogue/grades.ts";
import { withUnseenPages } from "../../model/grades/histograms.ts";
import type { SiteMeasurements } from "../../model/grades/measure.ts";
import { fallSetAside, judgeFall } from "./alerts/alerts.ts";
import type { CatalogueDb } from "./db.ts";
import { countSetAside } from "./findings/mark-set-aside.ts";
import { recordFixes } from "./history/portfolio.ts";
import {
  extendTrend,
  healthOf,
  replaceReport,
  type StoredReport,
  storedReport,
  updateScan,
} from "./history/scans.ts";
import { enqueue } from "./scheduler/queue.ts";
import { isStale } from "./set-aside/covers.ts";
import { type Regrade, regradeIfStale, takeRegrade } from "./set-aside/regrades.ts";
import { siteRow } from "./sites/site-row.ts";
import { markRegraded, saveNormalisedGrades, setBaseline } from "./sites/site-status.ts";

/** Without `measured`, or if the grading has changed since the scan, only a new scan can give the grades. */
export function recordRegrade(
  db: CatalogueDb,
  regrade: Regrade,
  measured: SiteMeasurements | undefined,
): void {
  const { site, scan, covers } = regrade;
  if (!takeRegrade(db, site)) return;
  const report = storedReport(db, scan);
  if (scan !== null && report && siteRow(db, site).scan === scan) {
    if (!measured || measured.version !== report.measurements.version) {
      if (isStale(db, site, report)) enqueue(db, "request", "s.id = ? AND NOT s.archived", site);
      return;
    }
    const { pages: _pages, ...measurements } = measured;
    // The pages behind a gap still count as they did.
    const { histograms } = withUnseenPages(measurements, report.measurements) ?? measurements;
    const later = {
      ...report,
      measurements: { ...measurements, histograms },
      setAside: covers.map(({ id }) => id),
    };
    replaceGrades(db, site, scan, report, later);
  }
  regradeIfStale(db, site);
}

/** The site has not changed, so this is neither a rise nor a fall. But a fall that is now set aside is taken back. */
function replaceGrades(
  db: CatalogueDb,
  id: number,
  scan: number,
  earlier: StoredReport,
  later: StoredReport,
): void {
  const site = siteRow(db, id);
  const health = healthOf(later);
  const scores = scoreColumns(health);
  const [from, to] = [site.normalised ?? 0, scores.normalised ?? 0];
  const fallLeft = (fall: number, since: number): number =>
    Math.max(0, fall - Math.max(0, Math.min(to - from, fallSetAside(db, id, earlier.measurements, since))));
  const baseline = to + fallLeft((site.baseline ?? from) - from, site.baselineScan ?? 0);
  const change = site.change && site.change < 0 ? 0 - fallLeft(-site.change, scan - 1) : site.change;

  replaceReport(db, scan, earlier, later);
  updateScan(db, scan, { ...scores, setAside: countSetAside(db, id) });
  markRegraded(db, id, { ...scores, change });
  if (scores.normalised !== null) setBaseline(db, id, Math.min(100, baseline), site.baselineScan);
  saveNormalisedGrades(db, id, later.measurements);
  extendTrend(db, id, scores);
  recordFixes(db, id, health, later.profile);
  judgeFall(db, id);
}
