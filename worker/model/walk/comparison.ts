import type { GroupComparison, GroupSummary } from "./schema.ts";
import { toMicroseconds } from "./summary.ts";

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
