import type { CatalogueDb } from "./db.ts";
import { storedReport } from "./history/scans.ts";
import { markCutShort } from "./searches/runs.ts";
import {
  copyDefaultGrades,
  lackingNormalisedGrades,
  saveNormalisedGrades,
} from "./sites/normalised-grades.ts";
import { fillOwnerKeys } from "./sites/write-sites.ts";

/** Fills the columns that the data and backups of earlier releases lack. A second time, it does nothing. */
export function upgradeData(db: CatalogueDb): void {
  fillOwnerKeys(db);
  markCutShort(db);
  copyDefaultGrades(db);
  for (const { id, scan } of lackingNormalisedGrades(db)) {
    const report = storedReport(db, scan);
    if (report) saveNormalisedGrades(db, id, report.measurements);
  }
}
