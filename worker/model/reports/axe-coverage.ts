import type { CheckResult } from "../grades/grade.ts";
import { ruleOf } from "../rules/table.ts";
import { counted } from "../text.ts";

/** On how many pages axe-core ran, as a site's checks tell. */
export function pagesOfAxe(checks: Pick<CheckResult, "id" | "of">[]): number {
  return checks.find(({ id }) => ruleOf(id)?.needs === "axe")?.of ?? 0;
}

/** How much of a site's accessibility was seen, given the pages on which axe-core ran. */
export function axeCoverage(checked: number, pages: number): string {
  if (checked >= pages) return "axe-core checked every page.";
  if (checked === 0) return "axe-core checked no page, so contrast and what stylesheets change are unknown.";
  const sample = `${checked.toLocaleString("en")} of ${counted(pages, "page")}`;
  return `axe-core checked a sample, ${sample}. What it would find on the others is unknown.`;
}
