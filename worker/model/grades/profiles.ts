import * as z from "zod";
import type { Category } from "../rules/category.ts";
import { GRADED_RULES, WORD_RULES } from "../rules/table.ts";
import { DEFAULT_THRESHOLDS, type Thresholds } from "../rules/thresholds.ts";
import { withCommas } from "../text.ts";

/** What matters on one kind of site. */
export interface HealthProfile {
  /** Each category's part in the score, in proportion to the others. */
  weights: Record<Category, number>;
  thresholds: Thresholds;
  /** The ids of rules that cost nothing. */
  ignore: string[];
}

const DEFAULT: HealthProfile = {
  weights: { links: 30, accessibility: 25, discoverability: 20, performance: 15, freshness: 10 },
  thresholds: DEFAULT_THRESHOLDS,
  ignore: [],
};

export const HEALTH_PROFILES = {
  default: DEFAULT,
  campaign: {
    weights: { links: 20, accessibility: 20, discoverability: 20, performance: 25, freshness: 15 },
    thresholds: {
      responseMs: 600,
      pageKilobytes: 2000,
      blockingResources: 4,
      clicks: 3,
      pageAgeDays: 180,
      siteAgeDays: 60,
    },
    ignore: [],
  },
  documentation: {
    weights: { links: 40, accessibility: 20, discoverability: 20, performance: 10, freshness: 10 },
    thresholds: { ...DEFAULT.thresholds, clicks: 6, pageAgeDays: 1100, siteAgeDays: 180 },
    ignore: ["duplicate-description"],
  },
  archive: {
    weights: { links: 50, accessibility: 25, discoverability: 15, performance: 10, freshness: 0 },
    thresholds: { ...DEFAULT.thresholds, responseMs: 3000, pageKilobytes: 6000, clicks: 10 },
    ignore: ["stale-page", "stale-site", "noindex"],
  },
} satisfies Record<string, HealthProfile>;

export function builtInProfile(name: string): HealthProfile | undefined {
  const wanted = name.trim().toLowerCase();
  return Object.entries(HEALTH_PROFILES).find(([known]) => known === wanted)?.[1];
}

const fromDigits = (value: unknown): unknown =>
  typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : value;

/** An object of numbers, of which any that is left out keeps its default. */
function numbers<Shape extends Record<string, number>>(defaults: Shape, most: number): z.ZodType<Shape> {
  const message = `must be a number from 0 to ${withCommas(most)}`;
  const number = z.preprocess(fromDigits, z.number(message).min(0, message).max(most, message));
  const shape = Object.entries(defaults).map(([key, value]) => [key, number.default(value)]);
  return z.strictObject(Object.fromEntries(shape)).prefault({}) as z.ZodType as z.ZodType<Shape>;
}

const RULE_IDS = [...GRADED_RULES, ...WORD_RULES].map(({ id }) => id);
const ruleId = z.enum(RULE_IDS, "must hold only ids of rules, such as image-alt");

/** A user's own profile: what differs from the default one. */
export const healthProfileSchema = z.strictObject({
  weights: numbers(DEFAULT.weights, 1000).refine(
    (weights) => Object.values(weights).some((weight) => weight > 0),
    "must not all be 0",
  ),
  thresholds: numbers(DEFAULT.thresholds, 1_000_000),
  ignore: z.array(z.string().trim().toLowerCase().pipe(ruleId)).max(RULE_IDS.length).default([]),
});
