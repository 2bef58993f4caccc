<!-- @component The items of the Export menu. -->
<script lang="ts">
import { getExploration } from "../state/exploration.svelte.ts";
import { exportsOf, fileName, type MapExport, saveExport } from "./exports.ts";

const { close }: { close(): void } = $props();
const exploration = getExploration();
const disabled = $derived(exploration.graph.nodes.length === 0);

async function save({ extension, make }: MapExport): Promise<void> {
  const { graph, map } = exploration;
  close();
  if (map) await saveExport(async () => [fileName(graph.graph, extension), await make(map)]);
}

function checkEverything(): void {
  close();
  exploration.checkEverything?.();
}
</script>

{#if exploration.checkEverything}
  <button type="button" class="item" onclick={checkEverything}>
    <strong>REPORT</strong> <span class="quiet">Check everything first</span>
  </button>
{/if}
{#each exportsOf(exploration) as each (each.extension)}
  <button type="button" class="item" {disabled} onclick={() => save(each)}>
    <strong>{(each.label ?? each.extension).toUpperCase()}</strong>
    <span class="quiet">{(exploration.focused && each.holdsInFocus) || each.holds}</span>
  </button>
{/each}

<style>
strong {
  width: 64px;
}
</style>
