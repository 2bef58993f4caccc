<script lang="ts">
import { formatCount } from "../../ui/format.ts";
import { FILTERS, passing, withFilter } from "../graph/filters.ts";
import { getExploration } from "../state/exploration.svelte.ts";

const exploration = getExploration();
const { filters, graph } = $derived(exploration);

function set(name: string, limit: number | null): void {
  if (limit === null || limit >= 0) exploration.highlight({ filter: withFilter(filters, name, limit) });
}
</script>

{#each Object.entries(FILTERS) as [name, { label, limit }] (name)}
  {const value = $derived(filters.get(name) ?? limit?.usual ?? 0)}
  <div class="row">
    <label class={["row", { grow: !limit }]}>
      <input
        type="checkbox"
        checked={filters.has(name)}
        onchange={(event) => set(name, event.currentTarget.checked ? value : null)}
      >
      {label}
    </label>
    {#if limit}
      <input
        type="number"
        min="0"
        aria-label="Limit in {limit.unit}"
        {value}
        oninput={(event) => set(name, event.currentTarget.valueAsNumber)}
      >
      <span class="grow">{limit.unit}</span>
    {/if}
    <span class="quiet small count">{formatCount(passing(graph, name, value).length)}</span>
  </div>
{/each}

<style>
div {
  padding-inline: var(--space-2);
}

label {
  min-width: 112px;
  min-height: calc(var(--control) + 2px);
}

[type="number"] {
  width: 72px;
  min-height: 26px;
  padding-block: 0;
}

.count {
  min-width: 44px;
  text-align: end;
}
</style>
