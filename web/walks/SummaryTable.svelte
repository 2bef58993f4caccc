<script lang="ts">
import { writeFilter } from "../../worker/model/walk/filter.ts";
import type { GroupSummary } from "../../worker/model/walk/schema.ts";
import { type Sort, usualSort } from "../../worker/model/walk/summary.ts";
import ListTable from "../ui/lists/ListTable.svelte";
import { hitsWhere, showWalk, type WalkAddress, walkRoute } from "./address.ts";
import { summaryColumns } from "./columns.ts";
import { loadRows, NO_HITS } from "./rows.ts";

const { address }: { address: WalkAddress } = $props();
const list = loadRows<GroupSummary>(() =>
  walkRoute(address, "summary", { groupBy: address.groupBy, sort: address.sort }),
);
const sort = $derived(address.sort ?? usualSort(address.groupBy));
</script>

<ListTable
  {list}
  empty={NO_HITS}
  label="Summary"
  columns={summaryColumns(address.groupBy)}
  bind:sort={
    () => (sort === "group" ? sort : `-${sort}`),
    (next) => showWalk({ ...address, sort: next?.replace("-", "") as Sort })
  }
  onselect={({ group }) =>
    showWalk(hitsWhere(address, writeFilter({ field: address.groupBy, operator: "=", value: group })))}
/>
