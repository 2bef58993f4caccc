<!-- @component Counts as bars. A bar has a value for each series: stacked, or side by side. -->
<script lang="ts">
import ChartFrame from "./ChartFrame.svelte";
import { type ChartProps, colourOf, type Series, valueTicks } from "./scale.ts";

const FILLED = 0.86;
/** The least height of a bar that is not zero, so that one among a hundred thousand still shows. */
const LEAST_PX = 2;

interface Props extends ChartProps {
  series: Series[];
  /** `label` is written under the bar, and `text` is shown and read aloud when the cursor is on it. */
  bars: { label: string; text: string; values: number[] }[];
  sideBySide?: boolean;
  /** A bar's label is where its range starts, so it stands at the bar's left edge. */
  histogram?: boolean;
}

const { series, bars, sideBySide, histogram, ...frame }: Props = $props();
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const most = $derived(
  Math.max(0, ...bars.map(({ values }) => (sideBySide ? Math.max(...values) : sum(values)))),
);
const legend = $derived(series.length > 1 ? series : []);
const stops = $derived(bars.map(({ text }, index) => ({ at: (index + 0.5) / bars.length, text })));
const labels = $derived(
  bars.map((bar, index) => ({ at: (index + (histogram ? 0 : 0.5)) / bars.length, text: bar.label })),
);
</script>

<ChartFrame {...frame} {legend} ticks={valueTicks(most, true)} {labels} {stops}>
  {#snippet children({ x, y })}
    {const whole = $derived((x(1 / bars.length) - x(0)) * FILLED)}
    {const width = $derived(sideBySide ? whole / series.length : whole)}
    {#each bars as { values }, index}
      {#each series as { tone }, place}
        {const value = $derived(values[place] ?? 0)}
        {const height = $derived(value > 0 ? Math.max(y(0) - y(value), LEAST_PX) : 0)}
        <rect
          x={x((index + 0.5) / bars.length) - whole / 2 + (sideBySide ? place * width : 0)}
          y={y(sideBySide ? 0 : sum(values.slice(0, place))) - height}
          {width}
          {height}
          rx="1.5"
          fill={colourOf(tone)}
        />
      {/each}
    {/each}
  {/snippet}
</ChartFrame>
