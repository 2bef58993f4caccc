<!-- @component The table of pages below the map.  If it is empty, it says why. -->
<script lang="ts" generics="Row extends { url: string }">
import { type ComponentProps, tick } from "svelte";
import Table from "../../ui/lists/Table.svelte";
import { getExploration } from "../state/exploration.svelte.ts";

type Props = { total?: number; failure?: string } & Pick<
  ComponentProps<typeof Table<Row>>,
  "columns" | "rows" | "selected"
>;

const { total, failure, ...table }: Props = $props();
const note = $derived(failure ?? (total === 0 ? "No page matches." : ""));
const exploration = getExploration();
const { view, lookup, map } = $derived(exploration);
let grid: { focusRow(): Promise<void> } | undefined = $state();
/** The keyboard came to the panel from a row, and has not left it since. */
let isInReport = false;

const isInPanel = ({ target }: Event): boolean => target instanceof Element && !!target.closest("aside");

async function open({ url }: Row, byKeyboard: boolean): Promise<void> {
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
    {...table}
    bind:sort={() => view.sort, (sort) => view.change({ sort })}
    onselect={open}
    onhover={(row) => map?.hover(lookup.page(row?.url ?? "")?.id ?? null)}
  />
  {#if note}
    <p class="quiet">{note}</p>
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
