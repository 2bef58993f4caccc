import type { CatalogueDb } from "./db.ts";
import { storedReport } from "./history/scans.ts";
import { markCutShort } from "./searches/searches.ts";
import { copyDefaultGrades, lackingNormalisedGrades, saveNormalisedGrades } from "./sites/site-status.ts";
import { refillSearchColumns } from "./sites/write-sites.ts";

/** Fills the columns that the data and backups of earlier releases lack. It runs after a migration, and after a restore. */
export function upgradeData(db: CatalogueDb): void {
  refillSearchColumns(db);
  markCutShort(db);
  copyDefaultGrades(db);
  for (const { id, scan } of lackingNormalisedGrades(db)) {
    const report = storedReport(db, scan);
    if (report) saveNormalisedGrades(db, id, report.measurements);
  }
}
