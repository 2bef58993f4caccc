<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import { COLOURINGS, SIZINGS } from "../../map/scene/encodings.ts";
import ProblemDialog from "../../ui/dialogs/ProblemDialog.svelte";
import IconButton from "../../ui/icons/IconButton.svelte";
import ToolButton from "../../ui/icons/ToolButton.svelte";
import Lazy from "../../ui/Lazy.svelte";
import Menu from "../../ui/Menu.svelte";
import { getExploration } from "../state/exploration.svelte.ts";
import Keyboard from "./Keyboard.svelte";
import SearchBox from "./SearchBox.svelte";

const exploration = getExploration();
const { view } = exploration;
let problem: Pick<Problem, "title" | "detail"> | undefined = $state.raw();

function onproblem(found: typeof problem): void {
  problem = found;
}
</script>

{#snippet choice(label: string, name: "colour" | "size", choices: Record<string, { label: string }>)}
  <label class="row">
    <span class="quiet grow">{label}</span>
    <select value={view[name]} onchange={(event) => view.change({ [name]: event.currentTarget.value })}>
      {#each Object.entries(choices) as [value, each] (value)}
        <option {value}>{each.label}</option>
      {/each}
    </select>
  </label>
{/snippet}

{#snippet encodings()}
  {@render choice("Colour", "colour", COLOURINGS)}
  {@render choice("Size", "size", SIZINGS)}
{/snippet}

<div class="toolbar row">
  <SearchBox />
  <Menu label="Filter" icon="filter" count={exploration.filters.size}>
    <Lazy load={() => import("./FilterChoices.svelte")} />
  </Menu>
  <div class="row wide">{@render encodings()}</div>
  <div class="narrow">
    <Menu label="Appearance" icon="palette"><div class="stack choices">{@render encodings()}</div></Menu>
  </div>
  <span class="grow hide-phone"></span>
  <ToolButton icon="table" label="Table" aria-pressed={view.table} onclick={() => view.toggleTable()} />
  <Menu label="Export" icon="download" align="end">
    {#snippet children(close)}
      <Lazy load={() => import("../export/ExportChoices.svelte")} props={{ close, onproblem }} />
    {/snippet}
  </Menu>
  <ProblemDialog bind:problem />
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

  .extras > :global(button) {
    display: none;
  }
}
</style>
