import { grade } from "../../../model/grades/grade.ts";
import type { Measurements } from "../../../model/grades/measure.ts";
import type { CatalogueDb } from "../db.ts";
import { storedReport } from "../history/scans.ts";
import { type SiteRow, siteRow } from "../sites/site-row.ts";
import { setBaseline } from "../sites/site-status.ts";
import { raiseAlert } from "./alerts.ts";

/**
 * Raises an alert if a site's score has fallen. The fall is measured from the best score since the last
 * alert, so that a slow decline is reported too. If it is due only to broken links that are not yet
 * confirmed, no alert is raised now: this runs again when a link is confirmed.
 */
export function judgeFall(db: CatalogueDb, id: number): void {
  const site = siteRow(db, id);
  const { normalised: to, scan } = site;
  if (to === null || scan === null) return;
  const from = Math.max(site.baseline ?? to, to);
  const hasFallen = (score: number | null): boolean =>
    from - (score ?? from) >= db.settings.SITELUME_FALL_POINTS;
  const isNews = hasFallen(to) && (!hasUnconfirmedLinks(db, id) || hasFallen(withoutBrokenLinks(db, scan)));
  if (isNews)
    raiseAlert(db, "grade.fell", site, {
      text: `${site.name} fell from ${from} to ${to}.`,
      fall: { scan, from, to },
    });
  setBaseline(db, id, isNews ? to : from);
}

/**
 * A rule that only one of two scans could apply moves the score though the site has not changed. This
 * moves the score that a fall is measured from by as much. `site` is its row from before the later scan.
 */
export function discountOtherRules(db: CatalogueDb, site: SiteRow, later: Measurements): void {
  const earlier = storedReport(db, site.scan)?.measurements;
  if (!earlier || site.baseline === null) return;
  const shift = worthOfOwnRules(later, earlier) - worthOfOwnRules(earlier, later);
  if (shift !== 0) setBaseline(db, site.id, Math.min(100, site.baseline + shift));
}

/** What the rules that the other scan lacks add to this scan's score. */
function worthOfOwnRules(scan: Measurements, other: Measurements): number {
  const shared = Object.entries(scan.histograms).filter(([rule]) => rule in other.histograms);
  return (
    (grade(scan).normalised ?? 0) -
    (grade({ ...scan, histograms: Object.fromEntries(shared) }).normalised ?? 0)
  );
}

function hasUnconfirmedLinks(db: CatalogueDb, site: number): boolean {
  const open = "SELECT count(*) FROM findings WHERE site = ? AND kind = 'broken' AND change != 'mended'";
  return db.number(`${open} AND state != 'confirmed'`, site) > 0;
}

function withoutBrokenLinks(db: CatalogueDb, scan: number): number | null {
  const { histograms = {} } = storedReport(db, scan)?.measurements ?? {};
  return grade({ histograms: { ...histograms, broken: [[0, 1]] }, samples: {} }).normalised;
}
