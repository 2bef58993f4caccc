<!-- @component A time series of rows that each have a day or a moment, such as scans. -->
<script lang="ts" generics="Row">
import { formatCount, formatDate } from "../ui/format.ts";
import { type ChartProps, gradeTicks, type Series } from "./scale.ts";
import TimeSeries from "./TimeSeries.svelte";

const DAY_MS = 86_400_000;

interface Props extends ChartProps {
  /** Oldest first. */
  rows: Row[];
  /** A day, or a moment, in ISO 8601. */
  timeOf: (row: Row) => string;
  series: (Series & { value: (row: Row) => number | null })[];
  /** Its values are from 0 to 100. */
  grades?: boolean;
}

const { rows, timeOf, series, grades, ...chart }: Props = $props();
const points = $derived(rows.map(pointOf));
const known = $derived(points.flatMap(({ values }) => values).filter((value) => value !== null));
const ticks = $derived(grades ? gradeTicks(known) : undefined);
const isBrief = $derived(
  rows.every((row) => timeOf(row).includes("T")) &&
    (points.at(-1)?.time ?? 0) - (points[0]?.time ?? 0) < DAY_MS,
);
const axis = $derived(
  new Intl.DateTimeFormat(undefined, isBrief ? { timeStyle: "short" } : { month: "short", day: "numeric" }),
);

function pointOf(row: Row): { time: number; values: (number | null)[]; text: string } {
  const iso = timeOf(row);
  const isDay = !iso.includes("T");
  // A day is put at local noon, so that it keeps its date in every time zone.
  const time = Date.parse(isDay ? `${iso}T12:00` : iso);
  const when = isDay
    ? new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" })
    : formatDate(iso);
  const values = series.map(({ value }) => value(row));
  const told = series.map(({ label }, at) => `${label} ${formatCount(values[at] ?? null)}`);
  return { time, values, text: [when, ...told].join(" · ") };
}
</script>

<TimeSeries {...chart} {series} {points} {ticks} formatTime={axis.format} />
