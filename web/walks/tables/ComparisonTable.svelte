<script lang="ts">
import { writeFilter } from "../../../worker/model/walk/filter.ts";
import type { GroupComparison } from "../../../worker/model/walk/schema.ts";
import { formatCount } from "../../ui/format.ts";
import { sortRows } from "../../ui/lists/columns.ts";
import ListView from "../../ui/lists/ListView.svelte";
import Table from "../../ui/lists/Table.svelte";
import { hitsWhere, showWalk, type WalkAddress, walkRoute } from "../address.ts";
import { comparisonColumns } from "./columns.ts";
import { loadRows, NO_HITS } from "./rows.ts";

const { address }: { address: WalkAddress } = $props();
const list = loadRows<GroupComparison>(() =>
  walkRoute(address, "comparison", { groupBy: address.groupBy, with: address.with }),
);
const columns = $derived(comparisonColumns(address.groupBy));
let sort = $state("");
/** The server cannot sort a comparison, so the pages before the list's present one are kept, and sorted here. */
let earlier: GroupComparison[] = $state.raw([]);
const rows = $derived(
  list.load.loading && list.offset > 0 ? earlier : [...earlier.slice(0, list.offset), ...list.items],
);

function showMore(): void {
  earlier = rows;
  list.turnTo(earlier.length);
}

function open({ group, a }: GroupComparison): void {
  const holder = a ? address : { ...address, id: address.with, with: address.id };
  showWalk(hitsWhere(holder, writeFilter({ field: address.groupBy, operator: "=", value: group })));
}
</script>

<ListView {list} empty={NO_HITS}>
  <Table
    label="Comparison"
    virtual
    {columns}
    rows={sortRows(rows, columns, sort)}
    bind:sort
    onselect={open}
  />
  {#if rows.length < list.total}
    <div class="row pager">
      <span class="quiet grow">The first {formatCount(rows.length)}</span>
      <button type="button" onclick={showMore}>Show more</button>
    </div>
  {/if}
</ListView>
