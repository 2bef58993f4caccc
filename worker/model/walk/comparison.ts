import { sortBy } from "../sort-by.ts";
import type { GroupComparison, GroupSummary, Statistics } from "./schema.ts";
import { toMicroseconds } from "./summary.ts";

const FIGURES = ["hits", "errors", "mean", "p50", "p95", "max"] as const;

export const COMPARISON_COLUMNS = [
  "group",
  "change",
  ...FIGURES.flatMap((figure) => [`a.${figure}`, `b.${figure}`] as const),
] as const;
type ComparisonColumn = (typeof COMPARISON_COLUMNS)[number];

/** A column, after a minus for the largest first. */
export type ComparisonOrder = ComparisonColumn | `-${ComparisonColumn}`;

/** The largest changes come first, whether faster or slower. Groups that only one walk has come last. */
export function compare(first: GroupSummary[], second: GroupSummary[]): GroupComparison[] {
  const rows = new Map<string, GroupComparison>();
  for (const { group, ...a } of first) rows.set(group, { group, a, b: null, change: null });
  for (const { group, ...b } of second) {
    const a = rows.get(group)?.a ?? null;
    rows.set(group, { group, a, b, change: a && toMicroseconds(b.p50 - a.p50) });
  }
  const size = ({ change }: GroupComparison): number => (change === null ? -1 : Math.abs(change));
  return [...rows.values()].sort((x, y) => size(y) - size(x));
}

export function sortComparison(rows: GroupComparison[], order: ComparisonOrder): GroupComparison[] {
  const column = order.replace("-", "") as ComparisonColumn;
  const descending = order.startsWith("-");
  if (column === "group" || column === "change") return sortBy(rows, (row) => row[column], descending);
  const [side, figure] = column.split(".") as ["a" | "b", keyof Statistics];
  return sortBy(rows, (row) => row[side]?.[figure] ?? null, descending);
}
