<script lang="ts">
import type { GraphNode } from "../../../../worker/model/graph/graph.ts";
import { counted } from "../../../../worker/model/text.ts";
import { sectionsOf } from "../../../layout/tree/sections.ts";
import Button from "../../../ui/icons/Button.svelte";
import { getExploration } from "../../state/exploration.svelte.ts";

const { node, onCrawlFrom }: { node: GraphNode; onCrawlFrom?: (url: string) => void } = $props();
const exploration = getExploration();
const size = $derived(sectionsOf(exploration.graph).pages(node.id).length);
const focused = $derived(exploration.focused === node.id);
const folded = $derived(exploration.folded.includes(node.id));
</script>

{#if node.id !== 0 && node.verdict === "ok" && (size > 1 || onCrawlFrom)}
  <div class="row wrap">
    {#if size > 1}
      <Button
        icon="focus"
        label="Focus"
        title="Show only this section’s {counted(size, "page")}"
        aria-pressed={focused}
        onclick={() => exploration.focus(focused ? null : node.id)}
      />
      <Button
        icon={folded ? "unfold" : "fold"}
        label={folded ? "Unfold" : "Fold"}
        onclick={() => exploration.toggleFold(node.id)}
      />
    {/if}
    {#if onCrawlFrom}
      <Button icon="refresh" label="Crawl from here" onclick={() => onCrawlFrom(node.url)} />
    {/if}
  </div>
{/if}

<style>
div {
  gap: 6px;
  margin-top: var(--space-1);
}
</style>
