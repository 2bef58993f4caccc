<!-- @component The figures and charts of a walk, or of two side by side. -->
<script lang="ts">
import type { Overview, Period, StoredWalk } from "../../worker/model/walk/schema.ts";
import BarChart from "../charts/BarChart.svelte";
import { type Series, valueTicks } from "../charts/scale.ts";
import TimeSeries from "../charts/TimeSeries.svelte";
import { Load } from "../services/load.svelte.ts";
import Figures from "../ui/Figures.svelte";
import { hitsWhere, showWalk, type WalkAddress, walkRoute } from "./address.ts";
import { barOf, clockFor, pointOf, sharedBars, shortDuration } from "./charts.ts";
import { totalsOf } from "./columns.ts";

const OUTCOMES: Series[] = [
  { label: "Worked", tone: "series-1" },
  { label: "Failed", tone: "error" },
];
const PERCENTILES: Series[] = [
  { label: "Median", tone: "series-2" },
  { label: "95th percentile", tone: "series-4" },
];
const SIDES: Series[] = [
  { label: "A", tone: "series-1" },
  { label: "B", tone: "series-3" },
];

const { address, walk, other }: { address: WalkAddress; walk: StoredWalk; other?: StoredWalk } = $props();
const own = new Load<Overview>(() => walkRoute(address, "overview"));
const others = new Load<Overview>(() => (other ? walkRoute({ ...address, id: other.id }, "overview") : ""));
const a = $derived(own.value);
const b = $derived(others.value);
/** Both timelines of a comparison have the same scale. */
const most = $derived(Math.max(0, ...[a, b].flatMap((each) => each?.timeline ?? []).map(({ p95 }) => p95)));

function pickBin(index: number): void {
  const bin = a?.histogram[index];
  if (bin) showWalk(hitsWhere(address, `dur>=${bin.from}`, `dur<${bin.to}`));
}

function pickPeriod(address: WalkAddress, period: Period | undefined): void {
  if (period) showWalk(hitsWhere(address, `timestamp>=${period.from}`, `timestamp<${period.to}`));
}
</script>

{#snippet totals({ total }: Overview)}
  <div class="totals"><Figures figures={totalsOf(total)} /></div>
{/snippet}

{#snippet timeline(overview: Overview, address: WalkAddress, ticks?: number[])}
  <TimeSeries
    label="Timeline (GMT)"
    series={PERCENTILES}
    points={overview.timeline.map(pointOf)}
    markLabel="Errors"
    {ticks}
    formatValue={shortDuration}
    formatTime={clockFor(overview)}
    onpick={(index) => pickPeriod(address, overview.timeline[index])}
  />
{/snippet}

{#snippet side(letter: string, { name }: StoredWalk, overview: Overview, address: WalkAddress)}
  <section class="card stack" aria-label={letter}>
    <h2 class="clip"><span class="quiet">{letter}</span> {name}</h2>
    {@render totals(overview)}
    {@render timeline(overview, address, valueTicks(most))}
  </section>
{/snippet}

{#if a && b && other}
  <div class="pair">
    {@render side("A", walk, a, address)}
    {@render side("B", other, b, { ...address, id: other.id, with: walk.id })}
  </div>
  <div class="card">
    <BarChart
      label="Share of hits by time taken"
      series={SIDES}
      bars={sharedBars([a, b])}
      sideBySide
      histogram
      formatValue={(share) => `${share}%`}
    />
  </div>
{:else if a && !other}
  <div class="card">{@render totals(a)}</div>
  {#if a.total.hits > 0}
    <div class="pair">
      <div class="card">
        <BarChart
          label="Hits by time taken"
          series={OUTCOMES}
          bars={a.histogram.map(barOf)}
          histogram
          onpick={pickBin}
        />
      </div>
      <div class="card">{@render timeline(a, address)}</div>
    </div>
  {/if}
{/if}

<style>
.pair {
  gap: var(--space-4);
}

.card {
  padding: var(--space-3) var(--space-4);
}

@media (width <= 520px) {
  .totals > :global(dl) {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
  }
}
</style>
