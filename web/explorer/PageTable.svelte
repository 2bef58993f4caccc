<!-- @component The table of pages below the map. -->
<script lang="ts">
import { tick } from "svelte";
import type { GraphNode } from "../../worker/model/graph/graph.ts";
import { sortRows } from "../ui/lists/columns.ts";
import Table from "../ui/lists/Table.svelte";
import { pageColumns } from "./page-columns.ts";
import { getExploration } from "./state/exploration.svelte.ts";

const exploration = getExploration();
const { view, map, selected } = $derived(exploration);
const columns = $derived(pageColumns(exploration.graph));
const rows = $derived(sortRows(exploration.listed, columns, view.sort));
let grid: { focusRow(): Promise<void> } | undefined = $state();
/** The keyboard came to the panel from a row, and has not left it since. */
let isInReport = false;

const isInPanel = ({ target }: Event): boolean => target instanceof Element && !!target.closest("aside");

async function open({ url }: GraphNode, byKeyboard: boolean): Promise<void> {
  exploration.choose(url);
  if (!byKeyboard) return;
  await tick();
  document.getElementById("panel")?.focus();
  isInReport = true;
}

/** It runs before the shortcuts, where Escape would close the report. */
function returnToRow(event: KeyboardEvent): void {
  if (event.key !== "Escape" || !isInReport) return;
  event.preventDefault();
  void grid?.focusRow();
}
</script>

<svelte:window onkeydowncapture={returnToRow} onfocusin={(event) => (isInReport &&= isInPanel(event))} />

<section aria-label="Table">
  <Table
    bind:this={grid}
    label="Pages"
    virtual
    {columns}
    {rows}
    {selected}
    bind:sort={() => view.sort, (sort) => view.change({ sort })}
    onselect={open}
    onhover={(row) => map?.hover(row?.id ?? null)}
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
