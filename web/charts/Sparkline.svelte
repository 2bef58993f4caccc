<script lang="ts">
const WIDTH = 64;
const HEIGHT = 18;
/** The least range of the scale, so that a change of one point does not look like a fall. */
const LEAST_RANGE = 20;

const { values }: { values: number[] } = $props();
const [low, high] = $derived([Math.min(...values), Math.max(...values)]);
const y = (value: number): number =>
  HEIGHT * (0.5 - (value - (low + high) / 2) / Math.max(high - low, LEAST_RANGE));
const points = $derived(values.map((value, at) => `${(at * WIDTH) / (values.length - 1)},${y(value)}`));
</script>

{#if values.length > 1}
  <svg width={WIDTH} height={HEIGHT} role="img" aria-label="From {values[0]} to {values.at(-1)}">
    <polyline points={points.join(" ")} />
  </svg>
{/if}

<style>
svg {
  display: block;
  overflow: visible;
  fill: none;
  stroke: var(--series-1);
  stroke-width: 1.5;
  stroke-linecap: round;
  stroke-linejoin: round;
}
</style>
