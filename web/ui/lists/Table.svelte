<!-- @component The app's table. It does not sort: `rows` come in the order that `sort` names. -->
<script lang="ts" generics="Row">
import { type Snippet, tick, untrack } from "svelte";
import type { PagedList } from "../../services/paged-list.svelte.ts";
import Icon from "../icons/Icon.svelte";
import Name from "../Name.svelte";
import { nextSort, type TableColumn } from "./columns.ts";

const ROW_PX = 30;
const SPARE_ROWS = 8;
const LEAST_COLUMN_PX = 160;
/** The index of the row of headings. */
const HEADINGS = -1;

interface Props {
  label: string;
  columns: TableColumn<Row>[];
  /** A paged list needs a virtual table, and fetches its rows as the table scrolls. */
  rows: Row[] | PagedList<Row>;
  /** The table fills its parent and renders only the rows in sight, each one line high. */
  virtual?: boolean;
  /** With it, a click on a heading changes it. Its form is described at `sortRows`. */
  sort?: string;
  selected?: Row | null;
  /** With it, a row can be clicked, and the table is one tab stop in which the arrow keys move. */
  onselect?: (row: Row, byKeyboard: boolean) => void;
  onhover?: (row: Row | null) => void;
  /** A row's identity, so that the keyboard's focus stays with it when the order changes. */
  keyOf?: (row: Row) => unknown;
  /** Renders more rows below a row, using the snippet that it is given. */
  subrows?: Snippet<[Row, Snippet<[Row]>]>;
}

let {
  label,
  columns,
  rows,
  virtual,
  sort = $bindable(),
  selected,
  onselect,
  onhover,
  keyOf,
  subrows,
}: Props = $props();
let scroller: HTMLElement | undefined = $state();
let height = $state(0);
let scrolled = $state(0);
const list = $derived(Array.isArray(rows) ? undefined : rows);
const total = $derived(Array.isArray(rows) ? rows.length : rows.total);
const inSight = $derived(virtual ? Math.ceil(height / ROW_PX) : total);
const first = $derived(Math.max(0, Math.min(Math.floor(scrolled / ROW_PX), total) - SPARE_ROWS));
const last = $derived(Math.min(total, first + inSight + 2 * SPARE_ROWS));
const rendered = $derived(
  Array.from({ length: last - first }, (_, at) => ({ index: first + at, row: rows.at(first + at) })),
);
const width = $derived(columns.reduce((sum, column) => sum + (column.width ?? LEAST_COLUMN_PX), 0));
const sortable = $derived(sort === undefined ? [] : columns.filter(({ key }) => key));
const hasRowButtons = $derived(onselect && !columns[0]?.cell);
/** The row that the keyboard was last in, and its place among the sortable headings. */
let current = $state(0);
let heading = $state(0);
/** When the current row has been scrolled away, Tab leads to the first row in sight. */
const tabStop = $derived.by(() => {
  if (total === 0 || current === HEADINGS) return HEADINGS;
  return current >= first && current < last ? current : Math.min(Math.ceil(scrolled / ROW_PX), last - 1);
});

/** Scrolls as little as will bring a row into sight below the headings. */
function reveal(index: number): void {
  if (!scroller || index < 0) return;
  const lowest = (index + 2) * ROW_PX - scroller.clientHeight;
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), index * ROW_PX);
  scrolled = scroller.scrollTop;
}

/** Gives the keyboard's focus to a row, by default the one that last had it, or to the headings. */
export async function focusRow(index = current): Promise<void> {
  current = Math.min(index, total - 1);
  reveal(current);
  await tick();
  scroller?.querySelector<HTMLElement>('button[tabindex="0"]')?.focus();
}

function moveFocus(event: KeyboardEvent, index: number): void {
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: inSight, PageUp: -inSight, End: total, Home: -total };
  const step = steps[event.key as keyof typeof steps];
  if (!step) return;
  event.preventDefault();
  const highest = event.key === "ArrowUp" && sortable.length > 0 ? HEADINGS : 0;
  void focusRow(Math.max(index + step, highest));
}

function moveInHeadings(event: KeyboardEvent, place: number): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step) {
    event.preventDefault();
    heading = (place + step + sortable.length) % sortable.length;
    void focusRow(HEADINGS);
  } else moveFocus(event, HEADINGS);
}

function orderOf({ key }: TableColumn<Row>): "ascending" | "descending" | undefined {
  if (key && sort === key) return "ascending";
  return sort === `-${key}` ? "descending" : undefined;
}

function textOf(column: TableColumn<Row>, row: Row | undefined): string {
  if (row === undefined) return column === columns[0] ? "…" : "";
  return column.text?.(row) ?? String(column.value?.(row) ?? "");
}

$effect(() => {
  void [sort, list?.route];
  scroller?.scrollTo({ top: 0 });
});

$effect(() => list?.scrollTo(first));

$effect(() => {
  if (!selected || !scroller) return;
  untrack(() => {
    const index = Array.isArray(rows) ? rows.indexOf(selected) : -1;
    if (index >= 0) current = index;
    reveal(index);
  });
});
</script>

<!-- `row` is undefined while its page of the list is being fetched. -->
{#snippet tableRow(row: Row | undefined, index = 0)}
  <tr
    class={{ selectable: onselect }}
    aria-rowindex={virtual ? index + 2 : undefined}
    aria-current={row && row === selected}
    onclick={({ detail: clicks }) => row && onselect?.(row, clicks === 0)}
    onpointerenter={() => onhover?.(row ?? null)}
  >
    {#each columns as column, at}
      {const text = $derived(textOf(column, row))}
      <td
        class={[column.class, row && column.tone?.(row), { clip: virtual, end: column.numeric }]}
        title={virtual && !column.numeric ? text : undefined}
      >
        {#if row && column.cell}
          {@render column.cell(row)}
        {:else if onselect && at === 0}
          <button
            type="button"
            class="item"
            tabindex={index === tabStop ? 0 : -1}
            onfocus={() => (current = index)}
            onkeydown={(event) => moveFocus(event, index)}
          >
            <Name {text} />
          </button>
        {:else if virtual && !column.numeric}
          <Name {text} />
        {:else}
          {text}
        {/if}
      </td>
    {/each}
  </tr>
{/snippet}

<div
  class={virtual ? "virtual" : "full"}
  style:--row="{ROW_PX}px"
  bind:this={scroller}
  bind:clientHeight={height}
  onscroll={(event) => (scrolled = event.currentTarget.scrollTop)}
>
  <table aria-label={label} aria-rowcount={virtual ? total + 1 : undefined} style:--least-width="{width}px">
    <thead>
      <tr aria-rowindex={virtual ? 1 : undefined}>
        {#each columns as column}
          {const order = $derived(orderOf(column))}
          <th
            scope="col"
            aria-sort={order}
            class={[column.class, { end: column.numeric }]}
            style:width={column.width && `${column.width}px`}
          >
            {#if sort !== undefined && column.key}
              {const place = $derived(sortable.indexOf(column))}
              {const isStop = $derived(tabStop === HEADINGS && place === heading % sortable.length)}
              <button
                type="button"
                class="item"
                tabindex={hasRowButtons && !isStop ? -1 : 0}
                onkeydown={(event) => hasRowButtons && moveInHeadings(event, place)}
                onclick={() => (sort = nextSort(column, sort))}
              >
                {column.label}
                {#if order}
                  <Icon name={order === "ascending" ? "up" : "down"} />
                {/if}
              </button>
            {:else}
              <span class={{ spoken: column.labelHidden }}>{column.label}</span>
            {/if}
          </th>
        {/each}
      </tr>
    </thead>
    <tbody
      onpointerleave={() => onhover?.(null)}
      style:--above="{first * ROW_PX}px"
      style:--below="{(total - last) * ROW_PX}px"
    >
      {#each rendered as { row, index } (row && keyOf ? keyOf(row) : index)}
        {@render tableRow(row, index)}
        {#if row}
          {@render subrows?.(row, tableRow)}
        {/if}
      {/each}
    </tbody>
  </table>
</div>

<style>
table {
  width: 100%;
  border-spacing: 0;
}

th,
td {
  height: var(--row);
  padding: 0 var(--space-2);
  border-bottom: var(--border);
  text-align: start;
  white-space: nowrap;
}

tr > :first-child {
  padding-left: var(--space-4);
}

.full tr > :last-child {
  padding-right: var(--space-4);
}

th {
  color: var(--quiet);
  font-size: var(--small);
  font-weight: 600;
}

th[aria-sort] {
  color: var(--text);
}

/* A cell's button reaches into its padding, so that the button's text lines up with the other cells'. */
button {
  gap: 2px;
  width: calc(100% + 2 * var(--space-2));
  min-height: calc(var(--row) - 1px);
  margin-inline: calc(-1 * var(--space-2));
  border-radius: 0;
  font-weight: inherit;
}

/* The column that takes the width that the others leave. */
td.main {
  width: 100%;
  min-width: 8rem;
  max-width: 0;
}

.middle,
.middle button {
  justify-content: center;
  text-align: center;
}

.end,
.end button {
  flex-direction: row-reverse;
  justify-content: flex-start;
  text-align: end;
}

td button:hover {
  background: none;
}

tbody tr:hover {
  background: color-mix(in srgb, var(--raised) 50%, transparent);
}

tr.selectable:hover {
  background: var(--raised);
  cursor: pointer;
}

tr.selectable[aria-current="true"] {
  background: var(--chosen);
}

.full {
  position: relative;
  overflow-x: auto;
}

.full td {
  padding-block: 6px;
}

.full tr:last-child td {
  border-bottom: 0;
}

.virtual {
  isolation: isolate;
  height: 100%;
  min-height: 0;
  overflow: auto;
  overflow-anchor: none;
  scroll-padding-top: var(--row);
}

.virtual table {
  min-width: var(--least-width);
  table-layout: fixed;
}

.virtual th {
  position: sticky;
  top: 0;
  z-index: 1;
  background: var(--surface);
}

/* The column that says whose row it is stays in sight while a wide table scrolls. */
.virtual .pinned {
  position: sticky;
  left: 0;
  background: var(--surface);
}

.virtual th.pinned {
  z-index: 2;
}

.virtual .selectable:is(:hover, [aria-current="true"]) .pinned {
  background: inherit;
}

/* These stand in for the rows that are not rendered. */
.virtual tbody::before,
.virtual tbody::after {
  display: table-row;
  height: var(--above);
  content: "";
}

.virtual tbody::after {
  height: var(--below);
}
</style>
