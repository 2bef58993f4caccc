<script lang="ts">
import { writeFilter } from "../../worker/model/walk/filter.ts";
import type { GroupComparison } from "../../worker/model/walk/schema.ts";
import ListTable from "../ui/lists/ListTable.svelte";
import { hitsWhere, showWalk, type WalkAddress, walkRoute } from "./address.ts";
import { comparisonColumns } from "./columns.ts";
import { loadRows, NO_HITS } from "./rows.ts";

const { address }: { address: WalkAddress } = $props();
let sort = $state("");
const list = loadRows<GroupComparison>(() =>
  walkRoute(address, "comparison", { groupBy: address.groupBy, with: address.with, sort: sort || undefined }),
);

function open({ group, a }: GroupComparison): void {
  const holder = a ? address : { ...address, id: address.with, with: address.id };
  showWalk(hitsWhere(holder, writeFilter({ field: address.groupBy, operator: "=", value: group })));
}
</script>

<ListTable
  {list}
  empty={NO_HITS}
  label="Comparison"
  columns={comparisonColumns(address.groupBy)}
  bind:sort
  onselect={open}
/>
