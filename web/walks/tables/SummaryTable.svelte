<script lang="ts">
import { writeFilter } from "../../../worker/model/walk/filter.ts";
import { type GroupSummary, type Sort, usualSort } from "../../../worker/model/walk/summary.ts";
import { hitsWhere, routeOf, type WalkAddress } from "../address.ts";
import { Paged } from "../paged.svelte.ts";
import { summaryColumns } from "./columns.ts";
import PagedTable from "./PagedTable.svelte";

const { address, show }: { address: WalkAddress; show: (address: WalkAddress) => void } = $props();
const list = new Paged<GroupSummary>(() =>
  routeOf(address, "summary", { groupBy: address.groupBy, sort: address.sort }),
);
const sort = $derived(address.sort ?? usualSort(address.groupBy));
</script>

<PagedTable
  label="Summary"
  {list}
  columns={summaryColumns(address.groupBy)}
  sort={sort === "group" ? sort : `-${sort}`}
  onsort={(next) => show({ ...address, sort: next.replace("-", "") as Sort })}
  onselect={({ group }) =>
    show(hitsWhere(address, writeFilter({ field: address.groupBy, operator: "=", value: group })))}
/>
