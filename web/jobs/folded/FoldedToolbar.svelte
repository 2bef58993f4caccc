<script lang="ts">
import { counted } from "../../../worker/model/text.ts";
import { COLOURINGS } from "../../map/scene/encodings.ts";
import Icon from "../../ui/icons/Icon.svelte";
import type { FoldedExploration } from "./folded-exploration.svelte.ts";
import type { PageRows } from "./page-rows.svelte.ts";

const VERDICTS = { "": "All pages", broken: "Broken", unverified: "Unverified", ok: "Working" };

const { site, rows }: { site: FoldedExploration; rows: PageRows } = $props();
const { view } = $derived(site);
let field: HTMLInputElement | undefined;
/** Enter was pressed, perhaps before the hits had come. */
let wantsFirst = $state(false);

function narrow(change: Partial<Pick<PageRows, "search" | "verdict">>): void {
  Object.assign(rows, change);
  wantsFirst = false;
  view.change({ table: "1" });
}

function submit(event: SubmitEvent): void {
  event.preventDefault();
  narrow({});
  wantsFirst = true;
}

function focusSearch(event: KeyboardEvent): void {
  const isTyping = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
  if (event.key !== "/" || isTyping) return;
  event.preventDefault();
  field?.select();
}

$effect(() => {
  if (!wantsFirst || rows.isBehind) return;
  wantsFirst = false;
  const first = rows.at(0);
  if (first) site.choose(first.url);
});
</script>

<svelte:window onkeydown={focusSearch} />

<div class="row toolbar">
  <form class="row" onsubmit={submit}>
    <input
      type="search"
      class="grow"
      aria-label="Search pages"
      placeholder="Find a page"
      maxlength="500"
      autocapitalize="off"
      spellcheck="false"
      value={rows.search}
      oninput={(event) => narrow({ search: event.currentTarget.value })}
      bind:this={field}
    >
  </form>
  <select
    aria-label="Pages to list"
    value={rows.verdict}
    onchange={(event) => narrow({ verdict: event.currentTarget.value })}
  >
    {#each Object.entries(VERDICTS) as [value, label] (value)}
      <option {value}>{label}</option>
    {/each}
  </select>
  <label class="row colour">
    <span class="quiet">Colour</span>
    <select value={view.colour} onchange={(event) => view.change({ colour: event.currentTarget.value })}>
      {#each Object.entries(COLOURINGS) as [value, { label }] (value)}
        <option {value}>{label}</option>
      {/each}
    </select>
  </label>
  <span class="quiet wide-only" role="status">
    {view.table && (rows.search || rows.verdict) && rows.total !== undefined
      ? counted(rows.total, "page")
      : ""}
  </span>
  <button type="button" class="plain end" disabled={!view.open} onclick={() => site.foldAll()}>
    <Icon name="fold" /> <span class="wide-only">Fold all</span>
  </button>
  <button
    type="button"
    class="plain"
    aria-pressed={view.table}
    onclick={() => view.change({ table: view.table ? "" : "1" })}
  >
    <Icon name="table" /> <span class="wide-only">Table</span>
  </button>
</div>

<style>
.toolbar {
  padding: 6px var(--space-3);
  border-bottom: var(--border);
  background: var(--surface);
  white-space: nowrap;
}

form {
  flex: 0 1 300px;
  min-width: 0;
}

input,
select {
  border-color: var(--line);
}

select {
  flex: none;
}

.end {
  margin-left: auto;
}

@media (width <= 760px) {
  .colour {
    display: none;
  }
}
</style>
