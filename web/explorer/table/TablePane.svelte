<!-- @component The table of pages below the map.  If it is empty, it says why. -->
<script lang="ts" generics="Row extends { url: string }">
import type { ComponentProps } from "svelte";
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
</script>

<section aria-label="Table">
  <Table
    label="Pages"
    virtual
    {...table}
    bind:sort={() => view.sort, (sort) => view.change({ sort })}
    onselect={({ url }) => exploration.choose(url)}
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
