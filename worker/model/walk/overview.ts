import { DAY_MS } from "../time.ts";
import { epochMsOf, timestampOf } from "./hit.ts";
import type { Bin, Hit, Overview, Period, Totals } from "./schema.ts";
import { tallyBy, toMicroseconds, totalsOf } from "./summary.ts";

/** Latencies span orders of magnitude, so the bins widen: six to each power of ten, from 1 ms. */
const DECADE = [1, 1.5, 2, 3, 5, 7];
const POWERS = [-3, -2, -1, 0, 1, 2, 3, 4, 5];
const EDGES = [0, ...POWERS.flatMap((power) => DECADE.map((step) => toMicroseconds(step * 10 ** power)))];

const MOST_PERIODS = 120;
/** A timeline's periods have the shortest of these lengths that is long enough, or else whole days. */
const PERIOD_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 10_800, 21_600];

/** Reads the hits three times, so that they need not all be in memory at once. */
export function overviewOf(readHits: () => Iterable<Hit>): Overview {
  const totals = totalsOf(readHits());
  return { ...totals, histogram: histogramOf(readHits()), timeline: timelineOf(readHits(), totals) };
}

function histogramOf(hits: Iterable<Hit>): Bin[] {
  const tallies = tallyBy(hits, ({ dur }) => EDGES.findIndex((edge) => dur < edge) - 1);
  const [first, last] = [Math.min(...tallies.keys()), Math.max(...tallies.keys())];
  return EDGES.flatMap((from, index) => {
    if (index < first || index > last) return [];
    const { durations = [], errors = 0 } = tallies.get(index) ?? {};
    return { from, to: EDGES[index + 1] ?? from, hits: durations.length, errors };
  });
}

function timelineOf(hits: Iterable<Hit>, { from, to }: Totals): Period[] {
  if (from === null || to === null) return [];
  const leastMs = (epochMsOf(to) - epochMsOf(from)) / MOST_PERIODS;
  const seconds = PERIOD_SECONDS.find((each) => each * 1000 >= leastMs);
  const ms = seconds ? seconds * 1000 : Math.ceil(leastMs / DAY_MS) * DAY_MS;
  return [...tallyBy(hits, ({ timestamp }) => Math.floor(epochMsOf(timestamp) / ms) * ms)]
    .sort(([a], [b]) => a - b)
    .map(([start, tally]) => ({
      from: timestampOf(start),
      to: timestampOf(start + ms),
      ...tally.statistics(),
    }));
}
