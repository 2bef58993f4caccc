<script lang="ts">
import { counted } from "../../../worker/model/text.ts";
import { shortcutKey } from "../../explorer/toolbar/shortcuts.ts";
import { COLOURINGS } from "../../map/scene/encodings.ts";
import SelectField from "../../ui/forms/SelectField.svelte";
import ToolButton from "../../ui/icons/ToolButton.svelte";
import type { FoldedExploration } from "./folded-exploration.svelte.ts";

const VERDICTS = { "": "All pages", broken: "Broken", unverified: "Unverified", ok: "Working" };

const { site }: { site: FoldedExploration } = $props();
const { view, rows, search, verdict } = $derived(site);
let field: HTMLInputElement | undefined;
/** Enter was pressed, so the first match is to be opened as soon as the matches have arrived. */
let wantsFirst = $state(false);

function showTable(): void {
  wantsFirst = false;
  view.change({ table: "1" });
}

function submit(event: SubmitEvent): void {
  event.preventDefault();
  showTable();
  wantsFirst = true;
}

function focusSearch(event: KeyboardEvent): void {
  if (shortcutKey(event) !== "/") return;
  event.preventDefault();
  field?.select();
}

$effect(() => {
  if (!wantsFirst || rows.load.loading) return;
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
      bind:value={site.search}
      oninput={showTable}
      bind:this={field}
    >
  </form>
  <select aria-label="Pages to list" bind:value={site.verdict} onchange={showTable}>
    {#each Object.entries(VERDICTS) as [value, label] (value)}
      <option {value}>{label}</option>
    {/each}
  </select>
  <div class="hide-phone">
    <SelectField
      label="Colour"
      inline
      choices={COLOURINGS}
      bind:value={() => view.colour, (colour) => view.change({ colour })}
    />
  </div>
  <span class="quiet wide-only" role="status">
    {(search || verdict) && rows.load.value ? counted(rows.total, "page") : ""}
  </span>
  <div class="row tools">
    <ToolButton icon="fold" label="Fold all" disabled={!view.open} onclick={() => site.foldAll()} />
    <ToolButton icon="table" label="Table" aria-pressed={view.table} onclick={() => view.toggleTable()} />
  </div>
</div>

<style>
.toolbar {
  white-space: nowrap;
}

form {
  flex: 0 1 300px;
  min-width: 0;
}

select {
  flex: none;
}

.tools {
  margin-left: auto;
}
</style>
