<!-- @component The explorer of a job or a scan. It fills a flex column. -->
<script lang="ts">
import type { Snippet } from "svelte";
import type { AnyGraph } from "../../worker/model/light/light-graph.ts";
import { counted } from "../../worker/model/text.ts";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import Explorer from "./Explorer.svelte";
import { type EarlierList, loadGraph, type ServerCrawl } from "./state/server-graph.svelte.ts";

interface Props {
  /** For another crawl, make another explorer. */
  crawl: ServerCrawl;
  earlierCrawls: EarlierList;
  checkEverything?: () => void;
  /** Buttons for the summary panel. */
  actions?: Snippet;
}

const { crawl, earlierCrawls, checkEverything, actions }: Props = $props();
const load = loadGraph(() => crawl);
let earlier: AnyGraph | null = $state.raw(null);
const graph = $derived(load.value);
const isPaused = $derived(crawl.unfinished?.isRunning === false);
</script>

{#snippet status()}
  {#if load.problem}
    <ProblemNotice problem={load.problem}>
      <button type="button" onclick={() => load.reload()}>Try again</button>
    </ProblemNotice>
  {/if}
{/snippet}

{#if graph}
  <Explorer
    {graph}
    bind:earlier
    growing={graph.graph.stop === "running" && !isPaused}
    server={{ route: crawl.route, earlierCrawls }}
    {checkEverything}
    {status}
    {actions}
  />
{:else}
  <h1 class="spoken">Map</h1>
  <div>
    {@render status()}
    {#if !load.problem}
      <p class="quiet" aria-busy="true">Mapping {counted(crawl.pages, "page")}…</p>
    {/if}
  </div>
{/if}

<style>
div {
  margin: auto;
  padding: var(--space-4);
}
</style>
