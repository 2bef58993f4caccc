import { SITE_LIMITS } from "../../../model/catalogue/site.ts";
import { batches } from "../../batches.ts";
import type { CatalogueDb } from "../db.ts";

const FAULT = `CASE
  WHEN head.id IS NULL THEN 'There is no site ' || s.parent || ' to be its parent.'
  WHEN head.id = s.id THEN 'A site cannot be its own parent.'
  WHEN head.parent IS NOT NULL THEN 'Its parent, ' || head.key || ', is itself a locale version.'
  WHEN EXISTS (SELECT 1 FROM sites WHERE parent = s.id) THEN 'It has locale versions, so it cannot have a parent.'
  WHEN (SELECT 1 FROM sites WHERE parent = head.id LIMIT 1 OFFSET ${SITE_LIMITS.versions})
    THEN head.key || ' would have more than ${SITE_LIMITS.versions} locale versions.'
  END`;

/** A family is a site and its locale versions. This says which of these sites have a parent that they cannot have, and why. */
export function familyFaults(db: CatalogueDb, ids: number[]): { id: number; fault: string }[] {
  return db.all(
    `SELECT s.id, ${FAULT} AS fault FROM json_each(?) wanted CROSS JOIN sites s ON s.id = wanted.value
     LEFT JOIN sites head ON head.id = s.parent WHERE s.parent IS NOT NULL AND fault IS NOT NULL`,
    JSON.stringify(ids),
  );
}

/** A line of an import that names a site's parent by its key, or null for none. */
export type ParentLine = [line: number, key: string, parent: string | null];

interface Move {
  id: number;
  line: number;
  parent: string | null;
  isFound: number;
}

/** Gives sites the parents that their lines name. Yields those whose parent has changed, or does not exist. */
export function* setParents(db: CatalogueDb, lines: ParentLine[]): Generator<Move> {
  for (const batch of batches(lines)) {
    const moves = db.all<Move & { head: number | null }>(
      `SELECT s.id, value ->> 0 AS line, value ->> 2 AS parent, head.id AS head,
         head.id IS NOT NULL OR value ->> 2 IS NULL AS isFound
       FROM json_each(?) CROSS JOIN sites s ON s.key = value ->> 1 LEFT JOIN sites head ON head.key = value ->> 2
       WHERE s.parent IS NOT head.id OR NOT isFound`,
      JSON.stringify(batch),
    );
    const pairs = JSON.stringify(moves.map(({ id, head }) => [id, head]));
    db.run("UPDATE sites SET parent = value ->> 1 FROM json_each(?) WHERE sites.id = value ->> 0", pairs);
    yield* moves;
  }
}
