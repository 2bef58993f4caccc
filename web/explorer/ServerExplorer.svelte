<!-- @component The explorer of a job or a scan. It fills a flex column. -->
<script lang="ts">
import type { Snippet } from "svelte";
import type { Graph } from "../../worker/model/graph/graph.ts";
import { counted } from "../../worker/model/text.ts";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import Explorer from "./Explorer.svelte";
import { comparison } from "./state/comparison.svelte.ts";
import { type EarlierList, loadEarlier, loadGraph, type ServerCrawl } from "./state/server-graph.svelte.ts";
import { ViewState } from "./state/view-state.svelte.ts";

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
const view = new ViewState();
const since = loadEarlier(
  () => earlierCrawls,
  () => view.since,
);
const earlier = $derived((since.isOutdated ? null : since.value) ?? comparison.of(crawl.route));
const failed = $derived([load, since].find(({ problem }) => problem));
const graph = $derived(load.value);
const isPaused = $derived(crawl.unfinished?.isRunning === false);

/** The address names an earlier crawl on the server. A graph from a file is kept by the browser. */
function compareWith(file: Graph | null): void {
  view.change({ since: "" });
  comparison.set(crawl.route, file);
}
</script>

{#snippet status()}
  {#if failed?.problem}
    <ProblemNotice problem={failed.problem}>
      <button type="button" onclick={() => failed.reload()}>Try again</button>
    </ProblemNotice>
  {/if}
{/snippet}

{#if graph}
  <Explorer
    {graph}
    {earlier}
    oncompare={compareWith}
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
