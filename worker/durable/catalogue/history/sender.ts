import type { CatalogueDb } from "../db.ts";

/** A scan's job, as it names itself when it reports. */
export interface Sender {
  scan: number;
  job: string;
}

/** A scan that has not ended. */
export interface ActiveScan {
  scan: number;
  site: number;
}

/** Undefined if the scan has ended or has been given a new job, so that a late or repeated report changes nothing. */
export function activeScan(db: CatalogueDb, { scan, job }: Sender): ActiveScan | undefined {
  return db.first(
    "SELECT id AS scan, site FROM scans WHERE id = ? AND job = ? AND endedAt IS NULL",
    scan,
    job,
  );
}
