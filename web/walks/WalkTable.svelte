<!-- @component A walk's hits, their summary, or its comparison with another walk. For another kind, make another table. -->
<script lang="ts">
import { writeFilter } from "../../worker/model/walk/filter.ts";
import type { GroupComparison, GroupSummary, Hit, StoredWalk } from "../../worker/model/walk/schema.ts";
import { type Sort, usualSort } from "../../worker/model/walk/summary.ts";
import { LARGEST_PAGE, PagedList } from "../services/paged-list.svelte.ts";
import type { QueryParameters } from "../services/router.svelte.ts";
import { openDialog } from "../ui/dialogs/open.ts";
import ListTable from "../ui/lists/ListTable.svelte";
import { hitsWhere, showWalk, type WalkAddress, walkRoute } from "./address.ts";
import { comparisonColumns, HIT_COLUMNS, NO_HITS, summaryColumns } from "./columns.ts";
import HitDialog from "./HitDialog.svelte";

type Kind = "hits" | "summary" | "comparison";

const { kind, address, walk }: { kind: Kind; address: WalkAddress; walk: StoredWalk } = $props();
const { groupBy } = $derived(address);
/** Only the summary's order is part of a view, and so of the address. */
let sort = $derived(kind === "hits" ? "-dur" : "");
const hits = loadRows<Hit>("hits", () => ({ sort }));
const summary = loadRows<GroupSummary>("summary", () => ({
  groupBy,
  sort: address.sort,
  reverse: String(address.reverse),
}));
const comparison = loadRows<GroupComparison>("comparison", () => ({
  groupBy,
  with: address.with,
  sort: sort || undefined,
}));

/** Each request makes the server read the whole log, so pages are large, and only the table that is shown asks. */
function loadRows<Row>(of: Kind, query: () => QueryParameters): PagedList<Row> {
  const route = (): string => (of === kind ? walkRoute(address, of, query()) : "");
  return new PagedList(route, { limit: LARGEST_PAGE, paging: "scroll" });
}

/** The order of a view as a table has it. A view lists groups upwards and figures downwards, unless it is reversed. */
function summarySort(): string {
  const key = address.sort ?? usualSort(groupBy);
  return (key === "group") === Boolean(address.reverse) ? `-${key}` : key;
}

function sortSummary(next = ""): void {
  const key = next.replace("-", "") as Sort;
  showWalk({ ...address, sort: key, reverse: (key === "group") === next.startsWith("-") });
}

function showGroup(holder: WalkAddress, value: string): void {
  showWalk(hitsWhere(holder, writeFilter({ field: groupBy, operator: "=", value })));
}
</script>

{#if kind === "hits"}
  <ListTable
    list={hits}
    empty={NO_HITS}
    label="Hits"
    columns={HIT_COLUMNS}
    bind:sort
    onselect={(hit) => openDialog(HitDialog, { hit, walk })}
  />
{:else if kind === "comparison"}
  <ListTable
    list={comparison}
    empty={NO_HITS}
    label="Comparison"
    columns={comparisonColumns(groupBy)}
    bind:sort
    onselect={({ group, a }) =>
      showGroup(a ? address : { ...address, id: address.with, with: address.id }, group)}
  />
{:else}
  <ListTable
    list={summary}
    empty={NO_HITS}
    label="Summary"
    columns={summaryColumns(groupBy)}
    bind:sort={summarySort, sortSummary}
    onselect={({ group }) => showGroup(address, group)}
  />
{/if}
