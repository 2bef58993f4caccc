<script lang="ts">
import { sortRows } from "../ui/columns.ts";
import VirtualTable from "../ui/VirtualTable.svelte";
import { getExploration } from "./exploration.svelte.ts";
import { pageColumns } from "./page-columns.ts";

const exploration = getExploration();
const { view } = exploration;
const columns = $derived(pageColumns(exploration.graph));
const rows = $derived(sortRows(exploration.listed, columns, view.sort));
</script>

<section aria-label="Table">
  <VirtualTable
    label="Pages"
    {columns}
    {rows}
    sort={view.sort}
    selected={exploration.selected}
    onsort={(sort) => view.change({ sort })}
    onselect={({ id }) => exploration.reveal(id)}
    onhover={(node) => exploration.map?.hover(node?.id ?? null)}
  />
  {#if rows.length === 0}
    <p class="quiet">No page matches.</p>
  {/if}
</section>

<style>
section {
  position: relative;
  height: 45%;
  border-top: var(--border);
  background: var(--surface);
}

p {
  position: absolute;
  inset: 50% 0 auto;
  text-align: center;
}

@media (width <= 760px) {
  section {
    height: 62%;
  }
}
</style>
