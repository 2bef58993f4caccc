<script lang="ts">
import { writeFilter } from "../../../worker/model/walk/filter.ts";
import { type GroupSummary, type Sort, usualSort } from "../../../worker/model/walk/summary.ts";
import { drilled, type Look, routeOf } from "../address.ts";
import { Paged } from "../paged.svelte.ts";
import { summaryColumns } from "./columns.ts";
import PagedTable from "./PagedTable.svelte";

const { look, show }: { look: Look; show: (look: Look) => void } = $props();
const list = new Paged<GroupSummary>(() =>
  routeOf(look, "summary", { groupBy: look.groupBy, sort: look.sort }),
);
const sort = $derived(look.sort ?? usualSort(look.groupBy));
</script>

<PagedTable
  label="Summary"
  {list}
  columns={summaryColumns(look.groupBy)}
  sort={sort === "group" ? sort : `-${sort}`}
  onsort={(next) => show({ ...look, sort: next.replace("-", "") as Sort })}
  onselect={({ group }) =>
    show(drilled(look, writeFilter({ field: look.groupBy, operator: "=", value: group })))}
/>
