import * as z from "zod";
import { CATEGORIES, type Category, perCategory } from "../rules/category.ts";
import type { JudgedPage } from "../rules/judge-pages.ts";
import type { Rule } from "../rules/rule.ts";
import { GRADED_RULES } from "../rules/table.ts";
import { limitOf } from "../rules/thresholds.ts";
import { GRADE_VERSION } from "../rules/version.ts";
import { type Causes, causesSchema, type MeasuredCauses } from "./cause.ts";
import type { Histogram, Measurements } from "./measure.ts";
import { HEALTH_PROFILES, type HealthProfile } from "./profiles.ts";

/** The share of a rule's points that is lost as soon as one page fails it, however large the site. */
const FIRST_FAULT = 0.05;

/** A stored scan is graded again whenever it is read, and must keep the costs that its own version gave. */
const FIRST_BY_DEGREES = 4;

/** 0 to 100; null with nothing to go on. */
export type Grades = Record<Category, number | null>;

/** What one graded rule costs a site. */
export const ruleResultSchema = z.object({
  id: z.string(),
  category: z.enum(CATEGORIES),
  title: z.string(),
  mend: z.string(),
  cost: z.number().describe("The points that it takes from its category's grade"),
  /** How many pages fail it, of how many that it could judge. */
  failed: z.int(),
  of: z.int(),
  siteWide: z.boolean(),
  /** The highest value that passes, where the profile sets one. */
  threshold: z.number().optional(),
  pages: z
    .array(z.object({ url: z.string(), value: z.number(), detail: z.string() }))
    .describe("The worst few"),
  causes: causesSchema
    .optional()
    .describe("For a failed rule about links, or about elements that a template repeats"),
});
export type RuleResult = z.infer<typeof ruleResultSchema>;

interface Grading {
  score: number | null;
  grades: Grades;
  /** Every rule that had something to go on, the costliest first. */
  checks: RuleResult[];
}

export interface Health extends Grading {
  /** The score under the default profile: one yardstick for all sites and all times. */
  normalised: number | null;
}

export function grade(measurements: Measurements, profile: HealthProfile = HEALTH_PROFILES.default): Health {
  const { score, grades, checks } = gradeUnder(measurements, profile);
  for (const check of checks) {
    const causes = measurements.causes?.[check.id];
    if (causes)
      check.causes = withGains(causes, (points) => scoreGain(points, check.category, grades, profile));
  }
  return { score, normalised: gradeUnder(measurements, HEALTH_PROFILES.default).score, grades, checks };
}

/** About what some points of one category's grade are worth in the score. */
export function scoreGain(
  points: number,
  category: Category,
  grades: Grades,
  { weights }: HealthProfile,
): number {
  const whole = CATEGORIES.reduce((sum, each) => sum + (grades[each] === null ? 0 : weights[each]), 0);
  return whole > 0 ? Math.round((100 * points * weights[category]) / whole) / 100 : 0;
}

function withGains({ items, total, template }: MeasuredCauses, gainOf: (points: number) => number): Causes {
  return {
    items: items.map((cause) => ({ ...cause, gain: gainOf(cause.points) })),
    total,
    ...(template && { template: { ...template, gain: gainOf(template.points) } }),
  };
}

function gradeUnder({ version = 1, histograms, samples }: Measurements, profile: HealthProfile): Grading {
  const checks: RuleResult[] = [];
  for (const rule of GRADED_RULES) {
    const { id, category, title, advice: mend, siteWide = false } = rule;
    const histogram = histograms[id];
    if (!histogram || profile.ignore.includes(id)) continue;
    const limit = limitOf(rule, profile.thresholds);
    const pages = (samples[id] ?? []).filter(({ value }) => value > limit);
    const threshold = rule.threshold && { threshold: limit };
    const cost = costOf(rule, histogram, limit, version);
    checks.push({ id, category, title, mend, ...cost, siteWide, ...threshold, pages });
  }
  checks.sort((a, b) => b.cost - a.cost);
  const grades = perCategory((category) => gradeOf(category, checks));
  return { score: weightedMean(grades, profile), grades, checks };
}

type Cost = Pick<RuleResult, "cost" | "failed" | "of">;

/** The cost grows with the square root of the share of pages that fail, so a few among many do not vanish. */
export function costOf(rule: Rule, histogram: Histogram, limit: number, version: number): Cost {
  // A site that nobody touches would otherwise lose a whole grade from one day to the next.
  const isByDegrees = rule.category === "freshness" && version >= FIRST_BY_DEGREES;
  let [of, failed, harm] = [0, 0, 0];
  for (const [value, pages] of histogram) {
    of += pages;
    if (value <= limit) continue;
    failed += pages;
    harm += pages * (rule.harm?.(value) ?? (isByDegrees ? 1 - limit / value : 1));
  }
  const part = failed > 0 ? FIRST_FAULT + (1 - FIRST_FAULT) * Math.sqrt(harm / of) : 0;
  return { cost: Math.round(10 * (rule.points ?? 0) * part) / 10, failed, of };
}

/** Rounded down, so that 100 means that nothing was found. */
function gradeOf(category: Category, checks: RuleResult[]): number | null {
  const own = checks.filter((result) => result.category === category);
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
  const measurements = { version: GRADE_VERSION, histograms, samples: {} };
  const all = gradeUnder(measurements, profile);
  const failed = all.checks.filter((check) => check.failed > 0);
  // What axe-core found is listed, but would make the pages of its sample look worse than the others.
  const sampled = [...observations.keys()].filter(({ needs }) => needs === "axe");
  for (const { id } of sampled) delete histograms[id];
  const { score, grades } = sampled.length > 0 ? gradeUnder(measurements, profile) : all;
  return { score, grades, faults: failed.map(({ id }) => ({ check: id, detail: details.get(id) ?? "" })) };
}
