<!-- @component The items of the Export menu. -->
<script lang="ts">
import { showProblem } from "../../ui/dialogs/open.ts";
import { getExploration } from "../state/exploration.svelte.ts";
import { exportsOf, fileName, type MapExport } from "./exports.ts";
import { saveFile } from "./save-file.ts";

const { close }: { close(): void } = $props();
const exploration = getExploration();
const disabled = $derived(exploration.graph.nodes.length === 0);

async function save({ extension, make }: MapExport): Promise<void> {
  const { graph, map } = exploration;
  close();
  try {
    if (map) saveFile(fileName(graph.graph, extension), await make(map));
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const detail = `${cause}. Check the connection to sitelume, reload the page and try again.`;
    showProblem({ title: "The export failed", detail });
  }
}
</script>

{#each exportsOf(exploration) as each (each.extension)}
  <button type="button" class="item" {disabled} onclick={() => save(each)}>
    <strong>{(each.label ?? each.extension).toUpperCase()}</strong>
    <span class="quiet">{(exploration.focused && each.holdsInFocus) || each.holds}</span>
  </button>
{/each}

<style>
strong {
  width: 48px;
}
</style>
