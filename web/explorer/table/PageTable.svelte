<script lang="ts">
import { sortRows } from "../../ui/lists/columns.ts";
import { getExploration } from "../state/exploration.svelte.ts";
import { pageColumns } from "./page-columns.ts";
import TablePane from "./TablePane.svelte";

const exploration = getExploration();

const columns = $derived(pageColumns(exploration.graph));
const rows = $derived(sortRows(exploration.listed, columns, exploration.view.sort));
</script>

<TablePane {columns} {rows} selected={exploration.selected} total={rows.length} />
