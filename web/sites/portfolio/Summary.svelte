<script lang="ts">
import type { Portfolio } from "../../../worker/model/sites/portfolio.ts";
import BarChart from "../../charts/BarChart.svelte";
import { plural } from "../../ui/format.ts";
import { selection, withQuery } from "../address.ts";
import DayChart from "../parts/DayChart.svelte";
import GradeTiles from "../parts/GradeTiles.svelte";
import { BANDS, bandOf } from "../words.ts";

const BAR_POINTS = 10;

const { portfolio }: { portfolio: Portfolio } = $props();
const bars = $derived(
  portfolio.bands.map((sites, at) => {
    const from = at * BAR_POINTS;
    const to = at === portfolio.bands.length - 1 ? 100 : from + BAR_POINTS - 1;
    const values = BANDS.map((_, band) => (band === bandOf(from) ? sites : 0));
    return { label: String(from), text: `${from} to ${to}: ${plural(sites, "site")}`, values };
  }),
);
</script>

<section class="card" aria-label="Mean grades">
  <div class="padded">
    <GradeTiles
      label="Mean score"
      score={portfolio.normalised}
      change={portfolio.change}
      grades={portfolio.grades}
      hrefOf={(category) => withQuery("/sites/fixes", { ...selection(), category })}
    />
  </div>
  <div class="pair charts">
    <DayChart
      label="Mean score over time"
      rows={portfolio.trend.filter(({ graded }) => graded > 0)}
      timeOf={({ day }) => day}
      series={[{ label: "Score", tone: "series-1", value: ({ normalised }) => normalised }]}
      most={100}
    />
    <BarChart label="Sites by score" series={[...BANDS]} {bars} histogram />
  </div>
</section>

<style>
.charts {
  padding: var(--space-3) var(--space-4) var(--space-1);
  border-top: var(--border);
}
</style>
