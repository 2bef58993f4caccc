// The sites whose grades have yet to follow what is set aside.

import type { NumberedCover } from "../../../model/catalogue/set-aside.ts";
import type { CatalogueDb } from "../db.ts";
import { storedReport } from "../history/scans.ts";
import { siteRow } from "../sites/site-row.ts";
import { coversOf, isStale } from "./covers.ts";

export interface Regrade {
  site: number;
  scan: number | null;
  /** The job that holds the scan's crawl. A restore leaves none. */
  job: string | null;
  covers: NumberedCover[];
}

export function regradeIfStale(db: CatalogueDb, site: number): void {
  const report = storedReport(db, siteRow(db, site).scan);
  if (report && isStale(db, site, report))
    db.run("INSERT OR IGNORE INTO regrades VALUES (?, ?)", site, db.now());
}

export function dueRegrade(db: CatalogueDb): Regrade | undefined {
  const due = db.first<Omit<Regrade, "covers">>(
    `SELECT r.site, s.scan, job FROM regrades r JOIN sites s ON s.id = r.site LEFT JOIN scans c ON c.id = s.scan
     ORDER BY r.dueAt LIMIT 1`,
  );
  return due && { ...due, covers: coversOf(db, due.site) };
}

/** False if the site no longer waits for one, as when it has been deleted. */
export function takeRegrade(db: CatalogueDb, site: number): boolean {
  return db.column("DELETE FROM regrades WHERE site = ? RETURNING site", site).length > 0;
}
