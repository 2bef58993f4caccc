import { CATEGORIES, type Category } from "../rules/category.ts";
import type { Check } from "./check.ts";
import { ACCESSIBILITY_CHECKS } from "./checks/accessibility.ts";
import { DISCOVERABILITY_CHECKS } from "./checks/discoverability.ts";
import { FRESHNESS_CHECKS } from "./checks/freshness.ts";
import { LINK_CHECKS } from "./checks/links.ts";
import { PERFORMANCE_CHECKS } from "./checks/performance.ts";

const BY_CATEGORY: Record<Category, Check[]> = {
  links: LINK_CHECKS,
  accessibility: ACCESSIBILITY_CHECKS,
  discoverability: DISCOVERABILITY_CHECKS,
  performance: PERFORMANCE_CHECKS,
  freshness: FRESHNESS_CHECKS,
};

export const CHECKS: (Check & { category: Category })[] = CATEGORIES.flatMap((category) =>
  BY_CATEGORY[category].map((check) => ({ ...check, category })),
);
