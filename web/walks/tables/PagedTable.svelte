<!-- @component A table of a list route, with its problem, its emptiness or the way to its next page. -->
<script lang="ts" generics="Row">
import { formatCount } from "../../ui/format.ts";
import type { TableColumn } from "../../ui/lists/columns.ts";
import Table from "../../ui/lists/Table.svelte";
import ProblemNotice from "../../ui/ProblemNotice.svelte";
import type { Paged } from "../paged.svelte.ts";

interface Props {
  label: string;
  list: Paged<Row>;
  /** The list's items, if not in its own order. */
  rows?: Row[];
  columns: TableColumn<Row>[];
  sort: string;
  onsort: (sort: string) => void;
  onselect: (row: Row) => void;
}

const { list, rows, ...table }: Props = $props();
</script>

{#if list.problem}
  <div class="page"><ProblemNotice problem={list.problem} /></div>
{:else if list.items?.length === 0}
  <p class="quiet none">No hit passes these filters.</p>
{:else if list.items}
  <div class="rows" aria-busy={list.loading}><Table {...table} rows={rows ?? list.items} /></div>
  {#if list.hasMore}
    <div class="row more">
      <span class="quiet grow">The first {formatCount(list.items.length)}</span>
      <button type="button" onclick={() => list.more()}>Show more</button>
    </div>
  {/if}
{/if}

<style>
.none {
  margin: auto;
}

.rows {
  flex: 1;
  min-height: 0;
}

.more {
  padding: 6px var(--space-3);
  border-top: var(--border);
}
</style>
