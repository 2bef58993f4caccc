<script lang="ts">
import { SIZINGS } from "../../map/scene/encodings.ts";
import IconButton from "../../ui/icons/IconButton.svelte";
import ToolButton from "../../ui/icons/ToolButton.svelte";
import Menu from "../../ui/Menu.svelte";
import NotLoaded from "../../ui/NotLoaded.svelte";
import { getExploration } from "../state/exploration.svelte.ts";
import Keyboard from "./Keyboard.svelte";
import SearchBox from "./SearchBox.svelte";

const exploration = getExploration();
const { view } = exploration;

const { filters, edition } = $derived(exploration);
</script>

{#snippet choice(
  label: string,
  name: "colour" | "size",
  chosen: string,
  choices: Record<string, { label: string }>,
)}
  <label class="row">
    <span class="quiet grow">{label}</span>
    <select value={chosen} onchange={(event) => view.change({ [name]: event.currentTarget.value })}>
      {#each Object.entries(choices) as [value, each] (value)}
        <option {value}>{each.label}</option>
      {/each}
    </select>
  </label>
{/snippet}

{#snippet encodings()}
  {@render choice("Colour", "colour", exploration.colour, exploration.colourings)}
  {@render choice("Size", "size", view.size, SIZINGS)}
{/snippet}

<div class="toolbar row">
  <SearchBox />
  <Menu label="Filter" icon="filter" count={filters.size + (edition ? 1 : 0)}>
    {#await import("./Filters.svelte") then { default: Filters }}
      <Filters />
    {:catch}
      <NotLoaded />
    {/await}
  </Menu>
  <div class="row wide">{@render encodings()}</div>
  <div class="narrow">
    <Menu label="Appearance" icon="palette"><div class="stack choices">{@render encodings()}</div></Menu>
  </div>
  <span class="grow hide-phone"></span>
  <ToolButton icon="table" label="Table" aria-pressed={view.table} onclick={() => view.toggleTable()} />
  <Menu label="Export" icon="download" align="end">
    {#snippet children(close)}
      {#await import("../export/ExportList.svelte") then { default: ExportList }}
        <ExportList {close} />
      {:catch}
        <NotLoaded />
      {/await}
    {/snippet}
  </Menu>
  <div class="row extras">
    <Keyboard />
    <IconButton
      icon="panel"
      label={exploration.panelOpen ? "Hide the panel" : "Show the panel"}
      onclick={() => (exploration.panelOpen = !exploration.panelOpen)}
    />
  </div>
</div>

<style>
.toolbar {
  position: relative;
  gap: var(--space-1);
}

.wide {
  gap: var(--space-3);
  padding-left: var(--space-2);
}

.wide select {
  border-color: var(--line);
}

.choices {
  padding: var(--space-2);
}

.extras {
  gap: var(--space-1);
}

.narrow {
  display: none;
}

@media (width <= 1020px) {
  .wide {
    display: none;
  }

  .narrow {
    display: block;
  }
}

@media (width <= 760px) {
  .toolbar {
    gap: 0;
  }
}

@media (height <= 480px) {
  .toolbar {
    padding-block: 2px;
  }
}

/* The panel then lies below the map, and has a handle of its own. */
@media (width <= 600px), (width <= 760px) and (height > 480px) {
  .extras > :global(button) {
    display: none;
  }
}
</style>
