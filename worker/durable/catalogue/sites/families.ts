import { SITE_LIMITS } from "../../../model/catalogue/site.ts";
import type { CatalogueDb } from "../db.ts";

const FAULT = `CASE
  WHEN head.id IS NULL THEN 'There is no site ' || s.parent || ' to be its parent.'
  WHEN head.id = s.id THEN 'A site cannot be its own parent.'
  WHEN head.parent IS NOT NULL THEN 'Its parent, ' || head.key || ', is itself a locale version.'
  WHEN EXISTS (SELECT 1 FROM sites WHERE parent = s.id) THEN 'It has locale versions, so it cannot have a parent.'
  WHEN (SELECT 1 FROM sites WHERE parent = head.id LIMIT 1 OFFSET ${SITE_LIMITS.versions})
    THEN head.key || ' would have more than ${SITE_LIMITS.versions} locale versions.'
  END`;

/** What is wrong with each of these sites' places among parents and locale versions. */
export function familyFaults(db: CatalogueDb, ids: number[]): { id: number; fault: string }[] {
  return db.all(
    `SELECT s.id, ${FAULT} AS fault FROM json_each(?) wanted CROSS JOIN sites s ON s.id = wanted.value
     LEFT JOIN sites head ON head.id = s.parent WHERE s.parent IS NOT NULL AND fault IS NOT NULL`,
    JSON.stringify(ids),
  );
}
