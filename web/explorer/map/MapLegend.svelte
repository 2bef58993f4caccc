<script lang="ts">
import { counted } from "../../../worker/model/text.ts";
import { type LegendEntry, legendOf } from "../../map/scene/legend.ts";
import { theme } from "../../services/theme.svelte.ts";
import Name from "../../ui/Name.svelte";
import { getExploration } from "../state/exploration.svelte.ts";

const exploration = getExploration();
const { graph, view, colourBy, changes, edition } = $derived(exploration);
const legend = $derived(
  legendOf(graph, { theme: theme.current, colourBy, sizeBy: view.size }, changes, edition?.id),
);
</script>

{#snippet key({ label, colour, shape, isFaint, count }: LegendEntry)}
  <li class={["row", { faint: isFaint }]} title={counted(count, "page")}>
    <svg viewBox="-6 -6 12 12" class={shape} style:color={colour} aria-hidden="true">
      {#if shape === "cross"}
        <path d="M-4-4 4 4M4-4-4 4" />
      {:else if shape === "diamond"}
        <path d="M0-5 5 0 0 5-5 0z" />
      {:else}
        <circle r={isFaint ? 2.5 : 4.5} />
      {/if}
    </svg>
    <Name text={label} />
  </li>
{/snippet}

{#if graph.nodes.length > 0}
  <ul class="card row wrap small" aria-label="Legend">
    <li class="row quiet">{legend.colours.title}</li>
    {#each [...legend.colours.entries, ...legend.shapes] as entry}
      {@render key(entry)}
    {/each}
    <li class="row quiet">
      <svg viewBox="0 -6 26 12" class="dot" aria-hidden="true">
        <circle cx="2" r="2" />
        <circle cx="9.5" r="3.5" />
        <circle cx="20.5" r="5.5" />
      </svg>
      {legend.sizeTitle}
    </li>
  </ul>
{/if}

<style>
ul {
  gap: 2px var(--space-3);
  padding: 6px var(--space-3);
}

li {
  gap: 5px;
  max-width: 160px;
}

svg {
  flex: none;
  height: 12px;
  fill: none;
  stroke: currentcolor;
  stroke-width: 1.5;
}

.dot,
.diamond {
  fill: currentcolor;
  stroke: none;
}

li.faint {
  max-width: none;
}

.faint svg {
  opacity: 0.55;
}

.cross {
  stroke-width: 2;
  stroke-linecap: round;
}

.dashed-ring {
  stroke-dasharray: 2.7 2;
}

@media (width <= 760px) {
  li:not(.quiet, .faint) {
    max-width: 120px;
  }
}
</style>
