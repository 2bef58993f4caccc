import { Refusal } from "../problem.ts";
import { FIELDS, type FieldName } from "./fields.ts";
import { isFailure } from "./hit.ts";
import type { GroupSummary, Hit, Statistics, Totals } from "./schema.ts";

export const SORTS = ["mean", "p50", "p95", "max", "hits", "errors", "group"] as const;
export type Sort = (typeof SORTS)[number];

export class Tally {
  readonly durations: number[] = [];
  errors = 0;

  add(hit: Hit): void {
    this.durations.push(hit.dur);
    if (isFailure(hit)) this.errors++;
  }

  statistics(): Statistics {
    const sorted = Float64Array.from(this.durations).sort();
    const total = sorted.reduce((sum, seconds) => sum + seconds, 0);
    return {
      hits: sorted.length,
      errors: this.errors,
      mean: toMicroseconds(total / (sorted.length || 1)),
      p50: percentile(sorted, 0.5),
      p95: percentile(sorted, 0.95),
      max: percentile(sorted, 1),
    };
  }
}

/** Interpolates between neighbours, as a spreadsheet's PERCENTILE does. */
function percentile(sorted: Float64Array, share: number): number {
  const rank = share * (sorted.length - 1);
  const below = sorted[Math.floor(rank)] ?? 0;
  const above = sorted[Math.ceil(rank)] ?? 0;
  return toMicroseconds(below + (above - below) * (rank % 1));
}

export function toMicroseconds(seconds: number): number {
  return Math.round(seconds * 1e6) / 1e6;
}

export function totalsOf(hits: Iterable<Hit>): Totals {
  const tally = new Tally();
  let from: string | null = null;
  let to: string | null = null;
  for (const hit of hits) {
    tally.add(hit);
    if (from === null || hit.timestamp < from) from = hit.timestamp;
    if (to === null || hit.timestamp > to) to = hit.timestamp;
  }
  return { total: tally.statistics(), from, to };
}

export function tallyBy<Key>(
  hits: Iterable<Hit>,
  keyOf: (hit: Hit) => Key,
  mostGroups = Infinity,
): Map<Key, Tally> {
  const tallies = new Map<Key, Tally>();
  for (const hit of hits) {
    const key = keyOf(hit);
    const tally = tallies.get(key) ?? new Tally();
    tally.add(hit);
    if (tallies.set(key, tally).size > mostGroups) {
      const most = mostGroups.toLocaleString("en");
      throw new Refusal(400, `That makes over ${most} groups. Filter the hits, or group on something else.`);
    }
  }
  return tallies;
}

/** Groups of a time, such as minutes, are listed in order of time. Any others have the slowest first. */
export function usualSort(groupBy: FieldName): Sort {
  return FIELDS[groupBy].kind === "time" ? "group" : "mean";
}

/** Sorting by `group` is ascending, with the empty group first. Sorting by a figure puts the largest first. */
export function summarise(
  hits: Iterable<Hit>,
  groupBy: FieldName,
  sort: Sort = usualSort(groupBy),
  mostGroups = Infinity,
): GroupSummary[] {
  const groups = [...tallyBy(hits, (hit) => FIELDS[groupBy].of(hit) ?? "", mostGroups)]
    .sort(([a], [b]) => Number(b === "") - Number(a === "") || (a < b ? -1 : 1))
    .map(([key, tally]) => ({ group: String(key), ...tally.statistics() }));
  return sort === "group" ? groups : groups.sort((a, b) => b[sort] - a[sort]);
}
