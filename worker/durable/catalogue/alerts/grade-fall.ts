import { grade } from "../../../model/grades/grade.ts";
import type { CatalogueDb } from "../db.ts";
import { storedReport } from "../history/scans.ts";
import { siteRow } from "../sites/site-row.ts";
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

function hasUnconfirmedLinks(db: CatalogueDb, site: number): boolean {
  const open = "SELECT count(*) FROM findings WHERE site = ? AND kind = 'broken' AND change != 'mended'";
  return db.number(`${open} AND state != 'confirmed'`, site) > 0;
}

function withoutBrokenLinks(db: CatalogueDb, scan: number): number | null {
  const { histograms = {} } = storedReport(db, scan)?.measurements ?? {};
  return grade({ histograms: { ...histograms, broken: [[0, 1]] }, samples: {} }).normalised;
}
