import { counted } from "../../worker/model/text.ts";
import { describeDuration } from "../../worker/model/walk/duration.ts";
import { epochMsOf, timestampOf } from "../../worker/model/walk/hit.ts";
import type { Bin, Overview, Period } from "../../worker/model/walk/schema.ts";
import { formatCount } from "../ui/format.ts";

interface Bar {
  label: string;
  text: string;
  values: number[];
}

/** A round number of seconds, without the zeros that would crowd an axis. */
export function shortDuration(seconds: number): string {
  if (seconds === 0) return "0";
  return seconds < 1
    ? `${Number((seconds * 1000).toPrecision(3))} ms`
    : `${Number(seconds.toPrecision(3))} s`;
}

const rangeOf = ({ from, to }: Bin): string => `${shortDuration(from)} to ${shortDuration(to)}`;

export function barOf(bin: Bin): Bar {
  const text = `${rangeOf(bin)}: ${counted(bin.hits, "hit")}, ${formatCount(bin.errors)} failed`;
  return { label: shortDuration(bin.from), text, values: [bin.hits - bin.errors, bin.errors] };
}

/** Walks differ in length, so two are compared by the percentage of their hits in each bin. */
export function sharedBars(overviews: Overview[]): Bar[] {
  const bins = new Map(overviews.flatMap(({ histogram }) => histogram).map((bin) => [bin.from, bin]));
  return [...bins.values()]
    .sort((a, b) => a.from - b.from)
    .map((bin) => {
      const values = overviews.map(({ histogram, total }) => {
        const hits = histogram.find(({ from }) => from === bin.from)?.hits ?? 0;
        return (100 * hits) / (total.hits || 1);
      });
      const [a, b] = values.map((share) => `${share.toFixed(1)}%`);
      return { label: shortDuration(bin.from), text: `${rangeOf(bin)}: ${a} of A, ${b} of B`, values };
    });
}

export function pointOf(period: Period): { time: number; values: number[]; text: string; marked: boolean } {
  const { from, hits, errors, p50, p95 } = period;
  const times = `median ${describeDuration(p50)}, 95th ${describeDuration(p95)}`;
  const text = `${from}: ${counted(hits, "hit")}, ${formatCount(errors)} failed, ${times}`;
  return { time: epochMsOf(from), values: [p50, p95], text, marked: errors > 0 };
}

/** Formats a timeline's labels, leaving out the date if it never changes and the seconds if they are all zero. */
export function clockFor({ from, to, timeline }: Overview): (time: number) => string {
  const isOneDay = from?.slice(0, 10) === to?.slice(0, 10);
  const hasSeconds = timeline.some((period) => !period.from.endsWith(":00"));
  return (time) => timestampOf(time).slice(isOneDay ? 11 : 5, hasSeconds ? 19 : 16);
}
