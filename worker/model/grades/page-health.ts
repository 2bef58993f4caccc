import type { JudgedPage } from "../rules/judge-pages.ts";
import type { Rule } from "../rules/rule.ts";
import { type Grades, gradeUnder } from "./grade.ts";
import type { Measurements } from "./measure.ts";
import type { HealthProfile } from "./profiles.ts";

export interface PageHealth {
  score: number | null;
  grades: Grades;
  /** The checks that it fails, the costliest first. */
  faults: { check: string; detail: string }[];
}

/** PageSpeed Insights scores only a sample, so it would put those few pages at a disadvantage. */
export function countsForPage(rule: Rule | undefined): boolean {
  return !rule?.siteWide && rule?.needs !== "pagespeed";
}

/** Grades a page as if it were a site of its own. */
export function pageHealth({ observations }: JudgedPage, profile: HealthProfile): PageHealth {
  const histograms: Measurements["histograms"] = {};
  const details = new Map<string, string>();
  for (const [rule, { value, detail }] of observations) {
    if (countsForPage(rule)) histograms[rule.id] = [[value, 1]];
    details.set(rule.id, detail);
  }
  const all = gradeUnder({ histograms, samples: {} }, profile);
  const failed = all.checks.filter((check) => check.failed > 0);
  // What axe-core found is listed, but would make the pages of its sample look worse than the others.
  const sampled = [...observations.keys()].filter(({ needs }) => needs === "axe");
  for (const { id } of sampled) delete histograms[id];
  const { score, grades } = sampled.length > 0 ? gradeUnder({ histograms, samples: {} }, profile) : all;
  return { score, grades, faults: failed.map(({ id }) => ({ check: id, detail: details.get(id) ?? "" })) };
}
