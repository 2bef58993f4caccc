import type { Check } from "../health/check.ts";
import { CHECKS } from "../health/checks.ts";
import type { Concern } from "../health/observe.ts";
import { CATEGORIES, type Category } from "../rules/category.ts";
import type { Histogram, Measurements } from "./measure.ts";
import { HEALTH_PROFILES, type HealthProfile } from "./profiles.ts";

/** The part of a check's points that its first fault costs, however large the site. */
const FIRST_FAULT = 0.05;

/** 0 to 100; null with nothing to go on. */
export type Grades = Record<Category, number | null>;

export interface CheckResult {
  id: string;
  category: Category;
  title: string;
  mend: string;
  /** The points that it takes from its category's grade. */
  cost: number;
  /** How many pages fail it, of how many that it could judge. */
  failed: number;
  of: number;
  siteWide: boolean;
  /** The highest value that passes, where the profile sets one. */
  threshold?: number;
  /** The worst few. `failingPages` gives them all. */
  pages: Concern[];
}

export interface Scores {
  score: number | null;
  grades: Grades;
  /** Every check that had something to go on, the costliest first. */
  checks: CheckResult[];
}

export interface Health extends Scores {
  /** The score under the default profile: one yardstick for all sites and all times. */
  normalised: number | null;
}

type Evidence = Pick<Measurements, "histograms" | "samples">;

export function grade(measurements: Evidence, profile: HealthProfile = HEALTH_PROFILES.default): Health {
  const { score, grades, checks } = scoresOf(measurements, profile);
  return { score, normalised: scoresOf(measurements, HEALTH_PROFILES.default).score, grades, checks };
}

export function scoresOf({ histograms, samples }: Evidence, profile: HealthProfile): Scores {
  const checks: CheckResult[] = [];
  for (const check of CHECKS) {
    const { id, category, title, mend, siteWide = false } = check;
    const histogram = histograms[id];
    if (!histogram || profile.ignore.includes(id)) continue;
    const limit = limitOf(check, profile);
    const pages = (samples[id] ?? []).filter(({ value }) => value > limit);
    const threshold = check.threshold && { threshold: limit };
    checks.push({
      id,
      category,
      title,
      mend,
      ...costOf(check, histogram, limit),
      siteWide,
      ...threshold,
      pages,
    });
  }
  checks.sort((a, b) => b.cost - a.cost);
  const grades = Object.fromEntries(
    CATEGORIES.map((category) => [category, gradeOf(category, checks)]),
  ) as Grades;
  return { score: weightedMean(grades, profile), grades, checks };
}

export function limitOf({ threshold }: Check, { thresholds }: HealthProfile): number {
  return threshold ? thresholds[threshold] : 0;
}

/** The square root keeps a few faults among many pages from vanishing. */
function costOf(
  check: Check,
  histogram: Histogram,
  limit: number,
): Pick<CheckResult, "cost" | "failed" | "of"> {
  let [of, failed, harm] = [0, 0, 0];
  for (const [value, pages] of histogram) {
    of += pages;
    if (value <= limit) continue;
    failed += pages;
    harm += pages * (check.harm?.(value) ?? 1);
  }
  const part = failed > 0 ? FIRST_FAULT + (1 - FIRST_FAULT) * Math.sqrt(harm / of) : 0;
  return { cost: Math.round(10 * check.points * part) / 10, failed, of };
}

/** Rounded down, so that 100 means that nothing was found. */
function gradeOf(category: Category, checks: CheckResult[]): number | null {
  const own = checks.filter((check) => check.category === category);
  const tenths = own.reduce((sum, { cost }) => sum + Math.round(10 * cost), 0);
  return own.length > 0 ? Math.max(0, 100 - Math.ceil(tenths / 10)) : null;
}

function weightedMean(grades: Grades, { weights }: HealthProfile): number | null {
  const ROUNDING_ERROR = 1e-9;
  let [sum, weight] = [0, 0];
  for (const category of CATEGORIES) {
    const value = grades[category];
    if (value === null) continue;
    sum += value * weights[category];
    weight += weights[category];
  }
  return weight > 0 ? Math.floor(sum / weight + ROUNDING_ERROR) : null;
}
