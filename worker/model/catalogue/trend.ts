// A site's scores and grades by day, packed so that thousands of sites add up to a chart in milliseconds.
// A record is the day since 1970 in two bytes, then a byte for each of SCORE_COLUMNS.
import { DAY_MS } from "../time.ts";
import { SCORE_COLUMNS, type ScoreColumns, scoresOf } from "./grades.ts";
import type { TrendPoint } from "./portfolio.ts";

export const LONGEST_TREND_DAYS = 730;
/** Beyond this many days, a chart has a point a week. */
const DAILY_UP_TO = 92;
const RECORD = 2 + SCORE_COLUMNS.length;
const NONE = 255;

export const dayOf = (time: number): number => Math.floor(time / DAY_MS);
export const isoDay = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

const dayAt = (series: Uint8Array, at: number): number => 256 * (series[at] ?? 0) + (series[at + 1] ?? 0);

/** Adds a day's record, in place of any earlier one of that day, and drops the records that no chart can reach. */
export function withScores(series: Uint8Array, day: number, scores: ScoreColumns): Uint8Array {
  let [from, to] = [0, series.length];
  while (to > 0 && dayAt(series, to - RECORD) >= day) to -= RECORD;
  while (from + RECORD < to && dayAt(series, from + RECORD) <= day - LONGEST_TREND_DAYS) from += RECORD;
  const record = [day >> 8, day & 255, ...SCORE_COLUMNS.map((column) => scores[column] ?? NONE)];
  return Uint8Array.from([...series.subarray(from, to), ...record]);
}

/** The means over all sites for each of the last `days` days. A site's record counts until it has a newer one. */
export function trendOf(sites: Iterable<Uint8Array>, today: number, days: number): TrendPoint[] {
  const step = days > DAILY_UP_TO ? 7 : 1;
  const length = Math.ceil(days / step);
  const firstDay = today - (length - 1) * step;
  const sums = new Int32Array(length * SCORE_COLUMNS.length);
  const counts = new Int32Array(length * SCORE_COLUMNS.length);
  for (const series of sites) {
    let next = 0;
    for (let point = 0; point < length; point++) {
      while (next < series.length && dayAt(series, next) <= firstDay + point * step) next += RECORD;
      for (let column = 0; next > 0 && column < SCORE_COLUMNS.length; column++) {
        const value = series[next - SCORE_COLUMNS.length + column] ?? NONE;
        if (value === NONE) continue;
        const cell = point * SCORE_COLUMNS.length + column;
        sums[cell] = (sums[cell] ?? 0) + value;
        counts[cell] = (counts[cell] ?? 0) + 1;
      }
    }
  }

  const points = Array.from({ length }, (_, point): TrendPoint => {
    const first = point * SCORE_COLUMNS.length;
    const means = SCORE_COLUMNS.map((column, at) => [column, mean(sums[first + at], counts[first + at])]);
    return {
      day: isoDay(firstDay + point * step),
      graded: counts[first] ?? 0,
      ...scoresOf(Object.fromEntries(means)),
    };
  });
  return points.filter(({ graded }) => graded > 0);
}

function mean(sum = 0, count = 0): number | null {
  return count > 0 ? Math.round((10 * sum) / count) / 10 : null;
}
