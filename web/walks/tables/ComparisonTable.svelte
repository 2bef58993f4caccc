<script lang="ts">
import type { GroupComparison } from "../../../worker/model/walk/comparison.ts";
import { writeFilter } from "../../../worker/model/walk/filter.ts";
import { sortRows } from "../../ui/lists/columns.ts";
import { drilled, type Look, routeOf } from "../address.ts";
import { Paged } from "../paged.svelte.ts";
import { comparisonColumns } from "./columns.ts";
import PagedTable from "./PagedTable.svelte";

const { look, show }: { look: Look; show: (look: Look) => void } = $props();
const list = new Paged<GroupComparison>(() =>
  routeOf(look, "comparison", { groupBy: look.groupBy, with: look.with }),
);
const columns = $derived(comparisonColumns(look.groupBy));
let sort = $state("");

function open({ group, a }: GroupComparison): void {
  const holder = a ? look : { ...look, id: look.with, with: look.id };
  show(drilled(holder, writeFilter({ field: look.groupBy, operator: "=", value: group })));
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
