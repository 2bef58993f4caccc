import * as z from "zod";
import { CATEGORIES, perCategory } from "../rules/category.ts";

export const gradeSchema = z.number().nullable();

export const gradesSchema = z.object(perCategory(() => gradeSchema)).meta({ id: "Grades" });

/** The scores and grades of a site, a scan or a group of sites. Each is 0 to 100, or null with nothing to go on. */
export const scoresSchema = z.object({
  score: gradeSchema,
  normalised: gradeSchema.describe("The score under the default profile, to compare by"),
  grades: gradesSchema,
});
export type ScoreSummary = z.infer<typeof scoresSchema>;

export const normalisedGradesSchema = z
  .object(gradesSchema.shape)
  .describe("The grades under the default profile");

/** The columns that hold scores and grades, wherever they are stored or exported. */
export const SCORE_COLUMNS = ["score", "normalised", ...CATEGORIES] as const;
export type ScoreColumns = Record<(typeof SCORE_COLUMNS)[number], number | null>;

export function scoreColumns({ score, normalised, grades }: ScoreSummary): ScoreColumns {
  return { score, normalised, ...grades };
}

export function scoresOf(flat: ScoreColumns): ScoreSummary {
  const { score, normalised, links, accessibility, discoverability, performance, freshness } = flat;
  return { score, normalised, grades: { links, accessibility, discoverability, performance, freshness } };
}

export const NO_SCORES = Object.fromEntries(SCORE_COLUMNS.map((column) => [column, null])) as ScoreColumns;
