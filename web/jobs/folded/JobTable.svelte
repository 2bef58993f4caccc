<script lang="ts">
import { onDestroy } from "svelte";
import type { PageRow } from "../../../worker/model/jobs/job-map.ts";
import { statusText, TONES } from "../../explorer/graph/verdicts.ts";
import TablePane from "../../explorer/table/TablePane.svelte";
import { formatBytes, formatCount, formatMs } from "../../ui/format.ts";
import type { TableColumn } from "../../ui/lists/columns.ts";
import Table from "../../ui/lists/Table.svelte";
import type { FoldedExploration } from "./folded-exploration.svelte.ts";
import type { PageRows } from "./page-rows.svelte.ts";

const NUMERIC = { width: 84, numeric: true };

const { site, rows }: { site: FoldedExploration; rows: PageRows } = $props();
const { view, lookup } = $derived(site);
/** A row of the table is its index, since most are never fetched. */
const indexes = $derived(Array.from({ length: rows.total ?? 0 }, (_, index) => index));
const note = $derived(rows.problem?.detail ?? (rows.total === 0 ? "No page matches." : ""));

function shown(text: (row: PageRow) => string, waiting = ""): TableColumn<number>["value"] {
  return (index) => {
    const row = rows.at(index);
    return row ? text(row) : waiting;
  };
}

const columns: TableColumn<number>[] = [
  { key: "title", label: "Page", value: shown(({ title, url }) => title || lookup.path(url), "…") },
  { key: "url", label: "URL", value: shown(({ url }) => lookup.path(url)), tone: () => "quiet" },
  {
    key: "status",
    label: "Status",
    ...NUMERIC,
    value: shown(statusText),
    tone: (index) => TONES[rows.at(index)?.verdict ?? "unchecked"],
  },
  { key: "depth", label: "Depth", ...NUMERIC, value: shown(({ depth }) => formatCount(depth)) },
  { key: "bytes", label: "Size", ...NUMERIC, value: shown(({ bytes }) => formatBytes(bytes)) },
  { key: "ms", label: "Time", ...NUMERIC, value: shown(({ ms }) => formatMs(ms)) },
];

function choose(index: number): void {
  const row = rows.at(index);
  if (row) site.choose(row.url);
}

onDestroy(() => rows.lookAway());
</script>

<TablePane {note}>
  {#key `${rows.verdict} ${rows.search}`}
    <Table
      label="Pages"
      {columns}
      rows={indexes}
      sort={view.sort}
      selected={rows.indexOf(({ url }) => lookup.short(url) === view.page)}
      onsort={(sort) => view.change({ sort })}
      onselect={choose}
      onhover={(index) => site.map?.hover(lookup.page(rows.at(index ?? -1)?.url ?? "")?.id ?? null)}
      onrange={(range) => rows.look(range)}
    />
  {/key}
</TablePane>
