// A scan notes the earlier findings that still stand as lists of ids, hundreds to a row, until it leaves the queue.

import type { CatalogueDb } from "../db.ts";

/** Holds for the open findings of the site `?1` that the scan `?2` has neither written nor sighted. */
export const UNSEEN = `site = ?1 AND seen != ?2 AND goneAt IS NULL
  AND id NOT IN (SELECT value FROM sightings, json_each(findings) WHERE scan = ?2)`;

export function addSightings(db: CatalogueDb, scan: number, ids: number[]): void {
  if (ids.length > 0) db.run("INSERT INTO sightings VALUES (?, ?)", scan, JSON.stringify(ids));
}
