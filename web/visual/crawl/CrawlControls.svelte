<script lang="ts">
import { counted } from "../../../worker/model/text.ts";
import { formatCount } from "../../ui/format.ts";
import ToolButton from "../../ui/icons/ToolButton.svelte";
import type { LiveCrawl } from "./live-crawl.svelte.ts";

const { crawl, target, oncancel }: { crawl: LiveCrawl; target: string; oncancel: () => void } = $props();

function describe({ graph, progress, running }: LiveCrawl): string {
  if (!graph) return `Reaching ${target}…`;
  if (!running) return "The crawl has ended";
  const pages = counted(Math.max(progress?.pages ?? 0, graph.nodes.length), "page");
  if (progress?.pending) return `${pages}, ${formatCount(progress.pending)} waiting`;
  return progress?.unchecked ? `${pages}, ${counted(progress.unchecked, "resource")} to check` : pages;
}
</script>

<section class="card floating row" aria-label="Crawl">
  <span class={["light", { busy: !crawl.paused }]}></span>
  <span class="grow clip">{describe(crawl)}</span>
  <ToolButton
    icon={crawl.paused ? "play" : "pause"}
    label={crawl.paused ? "Resume" : "Pause"}
    onclick={() => crawl.togglePause()}
  />
  <ToolButton icon="stop" label="Stop" title="End the crawl and keep the map" onclick={() => crawl.stop()} />
  <ToolButton icon="close" label="Cancel" title="End the crawl and discard the map" onclick={oncancel} />
</section>

<style>
section {
  gap: 2px;
  width: 520px;
  max-width: 100%;
  padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
}

.light {
  width: 8px;
  height: 8px;
  margin-right: var(--space-2);
  border-radius: 50%;
  background: var(--quiet);
}

.busy {
  background: var(--ok);
}

@media (prefers-reduced-motion: no-preference) {
  .busy {
    animation: blink 0.7s infinite alternate;
  }
}

@keyframes blink {
  to {
    opacity: 0.25;
  }
}
</style>
