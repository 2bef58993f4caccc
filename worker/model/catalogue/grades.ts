import * as z from "zod";
import type { CheckResult } from "../grades/grade.ts";
import { CATEGORIES, type Category } from "../rules/category.ts";

export const gradeSchema = z.number().nullable();

/** The shape of an object that has one such value for each category. */
export function byCategory<Value extends z.ZodType>(value: Value): Record<Category, Value> {
  return Object.fromEntries(CATEGORIES.map((category) => [category, value])) as Record<Category, Value>;
}

export const gradesSchema = z.object(byCategory(gradeSchema)).meta({ id: "Grades" });

/** The scores and grades of a site, a scan or a group of sites. Each is 0 to 100, or null with nothing to go on. */
export const scoresSchema = z.object({
  score: gradeSchema,
  normalised: gradeSchema.describe("The score under the default profile, to compare by"),
  grades: gradesSchema,
});
export type ScoreSummary = z.infer<typeof scoresSchema>;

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

export const checkResultSchema = z.object({
  id: z.string(),
  category: z.enum(CATEGORIES),
  title: z.string(),
  mend: z.string(),
  cost: z.number().describe("The points that it takes from its category's grade"),
  failed: z.int(),
  of: z.int(),
  siteWide: z.boolean(),
  threshold: z.number().optional(),
  pages: z
    .array(z.object({ url: z.string(), value: z.number(), detail: z.string() }))
    .describe("The worst few"),
}) satisfies z.ZodType<CheckResult>;
