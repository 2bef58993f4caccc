<!-- @component The items of the Filter menu. -->
<script lang="ts">
import { editionKeyOf } from "../../layout/editions.ts";
import { formatCount } from "../../ui/format.ts";
import { FILTERS, passing, withFilter } from "../graph/filters.ts";
import { getExploration } from "../state/exploration.svelte.ts";

const exploration = getExploration();
const { view, filters, graph, choosable, edition } = $derived(exploration);

function setFilter(name: string, limit: number | null): void {
  if (limit === null || limit >= 0) exploration.highlight({ filter: withFilter(filters, name, limit) });
}
</script>

{#if choosable.length > 0}
  <label class="row filter edition">
    Edition
    <select
      class="grow"
      value={edition ? view.edition : ""}
      onchange={(event) => exploration.showEdition(event.currentTarget.value)}
    >
      <option value="">All</option>
      {#each choosable as each (each.id)}
        <option value={editionKeyOf(each.id)}>{each.name}</option>
      {/each}
    </select>
  </label>
{/if}
{#each Object.entries(FILTERS) as [name, { label, limit }] (name)}
  {const value = $derived(filters.get(name) ?? limit?.usual ?? 0)}
  <div class="row filter">
    <label class={["row", { grow: !limit }]}>
      <input
        type="checkbox"
        checked={filters.has(name)}
        onchange={(event) => setFilter(name, event.currentTarget.checked ? value : null)}
      >
      {label}
    </label>
    {#if limit}
      <input
        type="number"
        min="0"
        aria-label="Limit in {limit.unit}"
        {value}
        oninput={(event) => setFilter(name, event.currentTarget.valueAsNumber)}
      >
      <span class="grow">{limit.unit}</span>
    {/if}
    <span class="quiet small count">{formatCount(passing(graph, name, value).length)}</span>
  </div>
{/each}

<style>
.filter {
  padding-inline: var(--space-2);
}

.edition {
  padding-block: var(--space-1);
}

.filter label {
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
