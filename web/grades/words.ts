import type { Category } from "../../worker/model/rules/category.ts";

export const CATEGORY_LABELS: Record<Category, string> = {
  links: "Links",
  accessibility: "Accessibility",
  discoverability: "Discoverability",
  performance: "Performance",
  freshness: "Freshness",
};

/** Best first. */
export const BANDS = [
  { from: 90, tone: "ok", label: "90 to 100" },
  { from: 70, tone: "warning", label: "70 to 89" },
  { from: 0, tone: "error", label: "Under 70" },
] as const;

export function bandOf(grade: number): number {
  return BANDS.findIndex(({ from }) => Math.round(grade) >= from);
}

export function toneOf(grade: number | null): string {
  return grade === null ? "quiet" : (BANDS[bandOf(grade)]?.tone ?? "quiet");
}

export function formatGrade(grade: number | null): string {
  return grade === null ? "–" : String(Math.round(grade));
}
