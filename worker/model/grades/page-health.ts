import type { JudgedPage } from "../rules/judge-pages.ts";
import type { Rule } from "../rules/rule.ts";
import type { Grades } from "./grade.ts";
import { gradeUnder } from "./grade.ts";
import type { Measurements } from "./measure.ts";
import type { HealthProfile } from "./profiles.ts";

export interface PageHealth {
  score: number | null;
  grades: Grades;
  /** The checks that it fails, the costliest first. */
  faults: { check: string; detail: string }[];
}

/** PageSpeed Insights scores only a sample, so it would put those few pages at a disadvantage. */
export function countsForPage({ id, siteWide }: Pick<Rule, "id"> & { siteWide?: boolean }): boolean {
  return !siteWide && id !== "pagespeed";
}

/** Grades a page as if it were a site of its own. */
export function pageHealth({ observations }: JudgedPage, profile: HealthProfile): PageHealth {
  const histograms: Measurements["histograms"] = {};
  const details = new Map<string, string>();
  for (const [rule, { value, detail }] of observations) {
    if (countsForPage(rule)) histograms[rule.id] = [[value, 1]];
    details.set(rule.id, detail);
  }
  const { score, grades, checks } = gradeUnder({ histograms, samples: {} }, profile);
  const failed = checks.filter((check) => check.failed > 0);
  return { score, grades, faults: failed.map(({ id }) => ({ check: id, detail: details.get(id) ?? "" })) };
}
