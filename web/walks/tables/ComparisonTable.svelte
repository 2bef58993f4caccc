<script lang="ts">
import type { GroupComparison } from "../../../worker/model/walk/comparison.ts";
import { writeFilter } from "../../../worker/model/walk/filter.ts";
import { sortRows } from "../../ui/lists/columns.ts";
import { hitsWhere, routeOf, type WalkAddress } from "../address.ts";
import { Paged } from "../paged.svelte.ts";
import { comparisonColumns } from "./columns.ts";
import PagedTable from "./PagedTable.svelte";

const { address, show }: { address: WalkAddress; show: (address: WalkAddress) => void } = $props();
const list = new Paged<GroupComparison>(() =>
  routeOf(address, "comparison", { groupBy: address.groupBy, with: address.with }),
);
const columns = $derived(comparisonColumns(address.groupBy));
let sort = $state("");

function open({ group, a }: GroupComparison): void {
  const holder = a ? address : { ...address, id: address.with, with: address.id };
  show(hitsWhere(holder, writeFilter({ field: address.groupBy, operator: "=", value: group })));
}
</script>

<PagedTable
  label="Comparison"
  {list}
  rows={sortRows(list.items ?? [], columns, sort)}
  {columns}
  {sort}
  onsort={(next) => (sort = next)}
  onselect={open}
/>
