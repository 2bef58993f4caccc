<script lang="ts">
import { writeFilter } from "../../../worker/model/walk/filter.ts";
import type { GroupSummary } from "../../../worker/model/walk/schema.ts";
import { type Sort, usualSort } from "../../../worker/model/walk/summary.ts";
import ListView from "../../ui/lists/ListView.svelte";
import Table from "../../ui/lists/Table.svelte";
import { hitsWhere, type WalkAddress, walkRoute } from "../address.ts";
import { summaryColumns } from "./columns.ts";
import { loadRows, NO_HITS } from "./rows.ts";

const { address, show }: { address: WalkAddress; show: (address: WalkAddress) => void } = $props();
const list = loadRows<GroupSummary>(() =>
  walkRoute(address, "summary", { groupBy: address.groupBy, sort: address.sort }),
);
const sort = $derived(address.sort ?? usualSort(address.groupBy));
</script>

<ListView {list} empty={NO_HITS}>
  <Table
    label="Summary"
    virtual
    rows={list}
    columns={summaryColumns(address.groupBy)}
    sort={sort === "group" ? sort : `-${sort}`}
    onsort={(next) => show({ ...address, sort: next.replace("-", "") as Sort })}
    onselect={({ group }) =>
      show(hitsWhere(address, writeFilter({ field: address.groupBy, operator: "=", value: group })))}
  />
</ListView>
