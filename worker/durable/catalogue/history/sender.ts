import type { CatalogueDb } from "../db.ts";
import type { QueueEntry } from "../scheduler/queue.ts";

/** A scan's job, as it names itself when it reports. */
export interface Sender {
  scan: number;
  job: string;
}

/** Nothing if the scan has ended or begun again, so that a late or repeated report changes nothing. */
export function turnFor(db: CatalogueDb, { scan, job }: Sender): QueueEntry | undefined {
  return db.first(
    "SELECT q.* FROM queue q JOIN scans c ON c.id = q.scan WHERE q.scan = ? AND job = ?",
    scan,
    job,
  );
}
