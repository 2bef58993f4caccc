// A site's grades under the default profile, of which its normalised score is the weighted mean. They are stored as JSON.
import { type Grades, grade } from "../../../model/grades/grade.ts";
import type { Measurements } from "../../../model/grades/measure.ts";
import { CATEGORIES, type Category, perCategory } from "../../../model/rules/category.ts";
import type { CatalogueDb } from "../db.ts";

const LACKING = "normalisedGrades IS NULL AND scan IS NOT NULL";

/** One of them, as SQL. */
export const normalisedGrade = (category: Category): string => `(normalisedGrades ->> '$.${category}')`;

export function readNormalisedGrades(stored: string | null): Grades {
  return stored === null ? perCategory(() => null) : JSON.parse(stored);
}

export function saveNormalisedGrades(db: CatalogueDb, site: number, measurements: Measurements): void {
  db.update("sites", ["id", site], { normalisedGrades: JSON.stringify(grade(measurements).grades) });
}

/** For a site that was graded by the default profile, they are the grades that it has. */
export function copyDefaultGrades(db: CatalogueDb): void {
  const own = CATEGORIES.map((category) => `'${category}', ${category}`).join(", ");
  db.run(
    `UPDATE sites SET normalisedGrades = json_object(${own})
     WHERE ${LACKING} AND (SELECT profile FROM scans WHERE scans.id = sites.scan) = 'default'`,
  );
}

export function lackingNormalisedGrades(db: CatalogueDb): { id: number; scan: number }[] {
  return db.all(`SELECT id, scan FROM sites WHERE ${LACKING}`);
}
