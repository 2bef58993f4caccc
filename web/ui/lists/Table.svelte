<!-- @component A table that fills its parent and renders only the rows in sight. Rows come sorted. -->
<script lang="ts" generics="Row">
import { tick, untrack } from "svelte";
import Icon from "../icons/Icon.svelte";
import { nextSort, type TableColumn } from "./columns.ts";

const ROW_PX = 30;
const SPARE_ROWS = 8;
const LEAST_COLUMN_PX = 160;

interface Props {
  label: string;
  columns: TableColumn<Row>[];
  rows: Row[];
  sort: string;
  onsort: (sort: string) => void;
  selected?: Row | null;
  onselect: (row: Row) => void;
  onhover?: (row: Row | null) => void;
  /** Hears which rows are rendered, for a table that fetches them as it scrolls. Such a table never scrolls by itself. */
  onrange?: (range: [first: number, last: number]) => void;
}

const { label, columns, rows, sort, onsort, selected, onselect, onhover, onrange }: Props = $props();
let scroller: HTMLElement | undefined = $state();
let height = $state(0);
let scrolled = $state(0);
const inSight = $derived(Math.ceil(height / ROW_PX));
const first = $derived(Math.max(0, Math.min(Math.floor(scrolled / ROW_PX), rows.length) - SPARE_ROWS));
const last = $derived(Math.min(rows.length, first + inSight + 2 * SPARE_ROWS));
const indexes = $derived(Array.from({ length: last - first }, (_, at) => first + at));
const width = $derived(columns.reduce((sum, column) => sum + (column.width ?? LEAST_COLUMN_PX), 0));

function scrollTo(index: number): void {
  if (!scroller || index < 0) return;
  const lowest = (index + 2) * ROW_PX - scroller.clientHeight;
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), index * ROW_PX);
  scrolled = scroller.scrollTop;
}

async function moveFocus(event: KeyboardEvent, index: number): Promise<void> {
  const steps = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: inSight,
    PageUp: -inSight,
    End: Infinity,
    Home: -Infinity,
  };
  const step = steps[event.key as keyof typeof steps];
  if (!step) return;
  event.preventDefault();
  const next = Math.min(Math.max(index + step, 0), rows.length - 1);
  scrollTo(next);
  await tick();
  scroller?.querySelector<HTMLElement>(`[aria-rowindex="${next + 2}"] button`)?.focus();
}

function order(key: string): "ascending" | "descending" | undefined {
  if (sort === key) return "ascending";
  return sort === `-${key}` ? "descending" : undefined;
}

$effect(() => {
  void sort;
  scroller?.scrollTo({ top: 0 });
});

$effect(() => onrange?.([first, last]));

$effect(() => {
  if (selected !== undefined && selected !== null && scroller && !onrange)
    untrack(() => scrollTo(rows.indexOf(selected)));
});
</script>

<div
  class="scroller"
  bind:this={scroller}
  bind:clientHeight={height}
  onscroll={(event) => (scrolled = event.currentTarget.scrollTop)}
>
  <table
    aria-label={label}
    aria-rowcount={rows.length + 1}
    style:min-width="{width}px"
    style:--row="{ROW_PX}px"
  >
    <thead>
      <tr aria-rowindex={1}>
        {#each columns as column (column.key)}
          {const sorted = $derived(order(column.key))}
          <th
            scope="col"
            aria-sort={sorted}
            class={{ numeric: column.numeric }}
            style:width={column.width && `${column.width}px`}
          >
            <button type="button" class="item" onclick={() => onsort(nextSort(column, sort))}>
              {column.label}
              {#if sorted}
                <Icon name={sorted === "ascending" ? "up" : "down"} />
              {/if}
            </button>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody
      onpointerleave={() => onhover?.(null)}
      style:--above="{first * ROW_PX}px"
      style:--below="{(rows.length - last) * ROW_PX}px"
    >
      {#each indexes as index (index)}
        {const row = $derived(rows[index] as Row)}
        <tr
          aria-rowindex={index + 2}
          aria-current={row === selected}
          onclick={() => onselect(row)}
          onpointerenter={() => onhover?.(row)}
        >
          {#each columns as column, at (column.key)}
            {const text = $derived(column.text?.(row) ?? String(column.value(row) ?? ""))}
            <td
              class={["clip", column.tone?.(row), { numeric: column.numeric }]}
              title={column.numeric ? undefined : text}
            >
              {#if at === 0}
                <button type="button" class="item" onkeydown={(event) => moveFocus(event, index)}>
                  <span class="clip">{text}</span>
                </button>
              {:else}
                {text}
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
.scroller {
  height: 100%;
  overflow: auto;
  overflow-anchor: none;
  scroll-padding-top: 30px;
}

table {
  width: 100%;
  border-spacing: 0;
  table-layout: fixed;
}

/* These stand in for the rows that are not rendered. */
tbody::before,
tbody::after {
  display: table-row;
  height: var(--above);
  content: "";
}

tbody::after {
  height: var(--below);
}

th,
td {
  height: var(--row);
  padding: 0 var(--space-2);
  border-bottom: var(--border);
}

th,
td:first-child {
  padding: 0;
}

th {
  position: sticky;
  top: 0;
  background: var(--surface);
  color: var(--quiet);
  font-size: var(--small);
}

button {
  gap: 2px;
  min-height: calc(var(--row) - 1px);
  border-radius: 0;
}

th button {
  font-weight: 600;
}

.numeric {
  text-align: end;
}

.numeric button {
  flex-direction: row-reverse;
  justify-content: flex-start;
}

tbody tr:hover {
  background: var(--raised);
  cursor: pointer;
}

tbody tr[aria-current="true"] {
  background: var(--chosen);
}

tr > :first-child button {
  padding-left: var(--space-3);
}

td button:hover {
  background: none;
}
</style>
