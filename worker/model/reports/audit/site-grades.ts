import * as z from "zod";
import { scoresSchema } from "../../catalogue/grades.ts";
import { type MapHealth, mapHealthSchema } from "../../catalogue/scan.ts";
import { coverSchema } from "../../catalogue/set-aside.ts";
import type { GradedRun } from "../../catalogue/without-set-aside.ts";
import { measureWithCauses } from "../../grades/causes.ts";
import { grade, type PageHealth, pageHealth, ruleResultSchema, scoreGain } from "../../grades/grade.ts";
import { HEALTH_PROFILES, type HealthProfile } from "../../grades/profiles.ts";
import { append } from "../../lists.ts";
import { CATEGORIES, perCategory } from "../../rules/category.ts";
import type { JudgedPage } from "../../rules/judge-pages.ts";
import type { Work } from "../../work.ts";

/** Of one check. */
export const MOST_CAUSES = 30;

/** A crawl's grades, with all that ties them to its graph. The map and the report are both made from these. */
export const siteGradesSchema = z
  .object({
    ...scoresSchema.shape,
    profile: z.string(),
    weights: z.object(perCategory(() => z.number())).describe("Each grade's part in the score"),
    pages: z.int().describe("How many were graded"),
    checks: z
      .array(
        ruleResultSchema.extend({ gain: z.number().describe("About what mending it adds to the score") }),
      )
      .describe("Every rule that had something to go on, by what it costs the score"),
    byPage: mapHealthSchema.describe("Each page's grades, indexed by the graph's node ids"),
    setAside: z.array(coverSchema).describe("What was left out of a scan's grades"),
    failing: z.record(z.string(), z.array(z.int())).describe("By rule, the ids of the pages that fail it"),
  })
  .meta({ id: "SiteGrades" });
export type SiteGrades = z.infer<typeof siteGradesSchema>;
export type Check = SiteGrades["checks"][number];

/** A profile, and the name that its user knows it by. */
export interface Yardstick {
  profile: HealthProfile;
  profileName: string;
}

export const DEFAULT_YARDSTICK: Yardstick = { profile: HEALTH_PROFILES.default, profileName: "default" };

export function* siteGradesOf(run: GradedRun, { profile, profileName }: Yardstick): Work<SiteGrades> {
  const byPage = blankHealth(run.index.data.nodeCount);
  const failing = new Map<string, number[]>();
  function see(page: JudgedPage): void {
    const health = pageHealth(page, profile);
    setHealth(byPage, page.id, health);
    for (const { check } of health.faults) append(failing, check, page.id);
  }
  const measurements = yield* measureWithCauses(run, see, { causes: MOST_CAUSES, examples: 20 });
  const health = grade(measurements, profile);
  const checks = health.checks.map((check) => ({
    ...check,
    gain: scoreGain(check.cost, check.category, health.grades, profile),
  }));
  return {
    ...health,
    checks: checks.sort((a, b) => b.gain - a.gain),
    setAside: run.setAside ?? [],
    profile: profileName,
    weights: profile.weights,
    pages: measurements.pages,
    byPage,
    failing: Object.fromEntries(failing),
  };
}

export function blankHealth(nodes: number): MapHealth {
  const blank = (): (number | null)[] => new Array(nodes).fill(null);
  return { score: blank(), ...perCategory(blank) };
}

export function setHealth(all: MapHealth, id: number, own: Pick<PageHealth, "score" | "grades">): void {
  all.score[id] = own.score;
  for (const category of CATEGORIES) all[category][id] = own.grades[category];
}
