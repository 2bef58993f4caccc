<script lang="ts">
import { digestOf } from "../../../worker/model/light/light-graph.ts";
import { saveFile } from "../../ui/save-file.ts";
import { getExploration } from "../state/exploration.svelte.ts";
import { EXPORTS, fileName, linksExport, type MapExport, serverExports } from "./exports.ts";

const { close, onproblem }: { close(): void; onproblem(problem: { title: string; detail: string }): void } =
  $props();
const exploration = getExploration();
const disabled = $derived(exploration.graph.nodes.length === 0);
const offered = $derived.by(() => {
  const { graph, crawl, server } = exploration;
  if (server && digestOf(graph)) return serverExports(server.route);
  return crawl ? [...EXPORTS, linksExport(crawl)] : EXPORTS;
});

async function save({ extension, make }: MapExport): Promise<void> {
  const { graph, map } = exploration;
  const report = onproblem;
  close();
  try {
    if (map) saveFile(fileName(graph.graph, extension), await make(graph, map));
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const detail = `${cause}. Check the connection to sitelume, reload the page and try again.`;
    report({ title: "The export failed", detail });
  }
}
</script>

{#each offered as each (each.extension)}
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
