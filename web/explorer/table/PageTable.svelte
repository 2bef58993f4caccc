<script lang="ts">
import { sortRows } from "../../ui/lists/columns.ts";
import Table from "../../ui/lists/Table.svelte";
import { getExploration } from "../state/exploration.svelte.ts";
import { pageColumns } from "./page-columns.ts";
import TablePane from "./TablePane.svelte";

const exploration = getExploration();
const { view } = exploration;
const columns = $derived(pageColumns(exploration.graph));
const rows = $derived(sortRows(exploration.listed, columns, view.sort));
</script>

<TablePane note={rows.length === 0 ? "No page matches." : ""}>
  <Table
    label="Pages"
    virtual
    {columns}
    {rows}
    sort={view.sort}
    selected={exploration.selected}
    onsort={(sort) => view.change({ sort })}
    onselect={({ id }) => exploration.reveal(id)}
    onhover={(node) => exploration.map?.hover(node?.id ?? null)}
  />
</TablePane>
