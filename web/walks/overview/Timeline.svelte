<script lang="ts">
import type { Overview } from "../../../worker/model/walk/schema.ts";
import type { Series } from "../../charts/scale.ts";
import { valueTicks } from "../../charts/scale.ts";
import TimeSeries from "../../charts/TimeSeries.svelte";
import { hitsWhere, type WalkAddress } from "../address.ts";
import { clockFor, pointOf, shortDuration } from "./charts.ts";

const SERIES: Series[] = [
  { label: "Median", tone: "series-2" },
  { label: "95th percentile", tone: "series-4" },
];

const {
  overview,
  most,
  address,
  show,
}: { overview: Overview; most?: number; address: WalkAddress; show: (address: WalkAddress) => void } =
  $props();

function pick(index: number): void {
  const period = overview.timeline[index];
  if (period) show(hitsWhere(address, `timestamp>=${period.from}`, `timestamp<${period.to}`));
}
</script>

<TimeSeries
  label="Timeline (GMT)"
  series={SERIES}
  points={overview.timeline.map(pointOf)}
  markLabel="Errors"
  ticks={most === undefined ? undefined : valueTicks(most)}
  formatValue={shortDuration}
  formatTime={clockFor(overview)}
  onpick={pick}
/>
