<script lang="ts">
import type { PageRow } from "../../../worker/model/jobs/job-map.ts";
import { statusText, TONES } from "../../explorer/graph/verdicts.ts";
import TablePane from "../../explorer/table/TablePane.svelte";
import { formatBytes, formatCount, formatMs } from "../../ui/format.ts";
import type { TableColumn } from "../../ui/lists/columns.ts";
import type { FoldedExploration } from "./folded-exploration.svelte.ts";

const NUMERIC = { width: 84, numeric: true };

const { site }: { site: FoldedExploration } = $props();
const { view, lookup, rows } = $derived(site);
const selected = $derived(rows.items.find(({ url }) => lookup.short(url) === view.page));

const columns: TableColumn<PageRow>[] = [
  { key: "title", label: "Page", text: ({ title, url }) => title || lookup.path(url) },
  { key: "url", label: "URL", text: ({ url }) => lookup.path(url), tone: () => "quiet" },
  { key: "status", label: "Status", ...NUMERIC, text: statusText, tone: ({ verdict }) => TONES[verdict] },
  { key: "depth", label: "Depth", ...NUMERIC, text: ({ depth }) => formatCount(depth) },
  { key: "bytes", label: "Size", ...NUMERIC, text: ({ bytes }) => formatBytes(bytes) },
  { key: "ms", label: "Time", ...NUMERIC, text: ({ ms }) => formatMs(ms) },
];
</script>

<TablePane {columns} {rows} {selected} total={rows.load.value?.total} failure={rows.load.problem?.detail} />
