<script lang="ts">
import type { Portfolio } from "../../../worker/model/catalogue/portfolio.ts";
import { counted } from "../../../worker/model/text.ts";
import BarChart from "../../charts/BarChart.svelte";
import DayChart from "../../charts/DayChart.svelte";
import type { Series } from "../../charts/scale.ts";
import GradeTiles from "../../grades/GradeTiles.svelte";
import { BANDS, bandOf } from "../../grades/words.ts";
import { withQuery } from "../../services/router.svelte.ts";
import Empty from "../../ui/Empty.svelte";
import { selection } from "../address.ts";

const BAR_POINTS = 10;
const SERIES: Series[] = BANDS.map(({ label, tone }) => ({
  label,
  tone: tone === "warning" ? "series-3" : tone,
}));

const { portfolio }: { portfolio: Portfolio } = $props();
const trend = $derived(portfolio.trend.filter(({ graded }) => graded > 0));
const bars = $derived(
  portfolio.bands.map((sites, at) => {
    const from = at * BAR_POINTS;
    const to = at === portfolio.bands.length - 1 ? 100 : from + BAR_POINTS - 1;
    const values = BANDS.map((_, band) => (band === bandOf(from) ? sites : 0));
    return { label: String(from), text: `${from} to ${to}: ${counted(sites, "site")}`, values };
  }),
);
</script>

<section class="card" aria-label="Mean grades">
  <div class="padded">
    <GradeTiles
      label="Mean score"
      score={portfolio.normalised}
      change={portfolio.change}
      grades={portfolio.normalisedGrades}
      hrefOf={(category) => withQuery("/sites/fixes", { ...selection(), category })}
    />
  </div>
  <div class="pair charts">
    {#if trend.length < 2}
      <Empty title="No trend yet" text="The mean score is charted here as the weeks go by." />
    {:else}
      <DayChart
        label="Mean score over time"
        rows={trend}
        timeOf={({ day }) => day}
        series={[{ label: "Score", tone: "series-1", value: ({ normalised }) => normalised }]}
        grades
      />
    {/if}
    <BarChart label="Sites by score" series={SERIES} {bars} histogram />
  </div>
</section>

<style>
.charts {
  align-items: center;
  padding: var(--space-3) var(--space-4) var(--space-1);
  border-top: var(--border);
}
</style>
