<!-- @component What the options `field` and `content` took from a page. All of it is shown as plain text. -->
<script lang="ts">
import type { GraphNode } from "../../../../worker/model/graph/graph.ts";
import type { PageText } from "../../../../worker/model/jobs/job-map.ts";
import { Load } from "../../../services/load.svelte.ts";
import { formatCount } from "../../../ui/format.ts";
import LongList from "../../../ui/lists/LongList.svelte";
import NotLoaded from "../../../ui/NotLoaded.svelte";
import { OFFLINE } from "../../offline.ts";
import { getExploration } from "../../state/exploration.svelte.ts";
import Part from "../parts/Part.svelte";
import MainText from "./MainText.svelte";

const { node }: { node: GraphNode } = $props();
const exploration = getExploration();
const { graph, restAt } = $derived(exploration);
const { content, field } = $derived(graph.graph.options);
const isOnServer = $derived(Boolean(restAt && (content === "markdown" || field)));
const load = new Load<PageText>(() =>
  isOnServer ? `${restAt}/text?${new URLSearchParams({ url: node.url })}` : "",
);
// The node of a light graph has only the start of each field.
const { markdown, fields = {}, cut = [] } = $derived((isOnServer ? load.value : node) ?? ({} as GraphNode));
</script>

{#snippet line(text: string)}
  <p class="breakable">{text}</p>
{/snippet}

{#each Object.entries(fields) as [name, items] (name)}
  {const isCut = $derived(cut.includes(`fields.${name}`))}
  <Part title={name} note="{formatCount(items.length)}{isCut ? ", and the rest was cut" : ""}">
    <div><LongList {items} row={line} /></div>
  </Part>
{/each}
{#if markdown}
  <MainText {markdown} />
{:else if isOnServer && !load.value}
  <Part title="Main text"><p class="quiet" role="status">{load.problem?.detail ?? "Loading…"}</p></Part>
{/if}
{#if !OFFLINE && node.verdict === "ok" && !exploration.growing}
  {#await import("./PageExtras.svelte") then { default: PageExtras }}
    <PageExtras {node} hasText={Boolean(markdown) || (isOnServer && !load.value)} />
  {:catch}
    <NotLoaded />
  {/await}
{/if}
