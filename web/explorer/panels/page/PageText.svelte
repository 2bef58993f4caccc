<!-- @component What the options `extract`, `field` and `content` took from a page. All of it is shown as plain text. -->
<script lang="ts">
import type { GraphNode } from "../../../../worker/model/graph/graph.ts";
import type { PageText } from "../../../../worker/model/jobs/job-map.ts";
import { digestOf } from "../../../../worker/model/light/light-graph.ts";
import { Load } from "../../../services/load.svelte.ts";
import { formatCount } from "../../../ui/format.ts";
import LongList from "../../../ui/lists/LongList.svelte";
import { getExploration } from "../../state/exploration.svelte.ts";
import Part from "../parts/Part.svelte";

const { node }: { node: GraphNode } = $props();
const exploration = getExploration();
const { graph, server } = $derived(exploration);
const { content, field } = $derived(graph.graph.options);
const isOnServer = $derived(server && digestOf(graph) && (content === "markdown" || field));
const load = new Load<PageText>(() =>
  isOnServer ? `${server?.route}/text?${new URLSearchParams({ url: node.url })}` : "",
);
const { markdown, fields = {}, cut = [] } = $derived(load.value ?? node);
</script>

{#snippet line(text: string)}
  <p class="breakable">{text}</p>
{/snippet}

{#snippet values(title: string, name: string, items: string[])}
  <Part {title} note="{formatCount(items.length)}{cut.includes(name) ? ", and the rest was cut" : ""}">
    <div><LongList {items} row={line} /></div>
  </Part>
{/snippet}

{#if node.extracted}
  {@render values("Extracted text", "extracted", node.extracted)}
{/if}
{#each Object.entries(fields) as [name, items] (name)}
  {@render values(name, `fields.${name}`, items)}
{/each}
{#if markdown}
  <Part title="Main text" note="Markdown"><pre class="breakable">{markdown}</pre></Part>
{:else if isOnServer && !load.value}
  <Part title="Main text"><p class="quiet" role="status">{load.problem?.detail ?? "Loading…"}</p></Part>
{/if}

<style>
pre {
  margin: 0;
  font-size: 12px;
  white-space: pre-wrap;
}
</style>
