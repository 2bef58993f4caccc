<script lang="ts">
import ProblemDialog from "../../ui/dialogs/ProblemDialog.svelte";
import Menu from "../../ui/Menu.svelte";
import { saveFile } from "../../ui/save-file.ts";
import { getExploration } from "../state/exploration.svelte.ts";
import { EXPORTS, fileName, type MapExport } from "./exports.ts";

const exploration = getExploration();
let failure = $state("");

async function save({ extension, make }: MapExport): Promise<void> {
  const { graph, map } = exploration;
  try {
    if (map) saveFile(fileName(graph.graph, extension), await make(graph, map));
  } catch (error) {
    failure = error instanceof Error ? error.message : String(error);
  }
}
</script>

<Menu label="Export" icon="download" align="end">
  {#snippet children(close)}
    {#each EXPORTS as each (each.extension)}
      <button
        type="button"
        class="item"
        disabled={exploration.graph.nodes.length === 0}
        onclick={() => {
          close();
          void save(each);
        }}
      >
        <strong>{each.extension.toUpperCase()}</strong>
        <span class="quiet">{each.holds}</span>
      </button>
    {/each}
  {/snippet}
</Menu>
{#if failure}
  {const detail = $derived(`${failure}. Check the connection to sitelume, reload the page and try again.`)}
  <ProblemDialog problem={{ title: "The export failed", detail }} onclose={() => (failure = "")} />
{/if}

<style>
button {
  min-height: var(--control);
}

strong {
  width: 44px;
  font-weight: 600;
}
</style>
