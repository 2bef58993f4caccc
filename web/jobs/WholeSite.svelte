<!-- @component A job that has ended, and is small enough to explore as any other graph. -->
<script lang="ts">
import type { Graph } from "../../worker/model/graph/graph.ts";
import Explorer from "../explorer/Explorer.svelte";
import { Load } from "../services/load.svelte.ts";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import { routeOf } from "./address.ts";

const { id }: { id: string } = $props();
const graph = new Load<Graph>(() => routeOf(id, "graph"));
</script>

{#if graph.value}
  <Explorer graph={graph.value} />
{:else}
  <div class="page">
    <h1 class="spoken">Map</h1>
    {#if graph.problem}
      <ProblemNotice problem={graph.problem}>
        <button type="button" onclick={() => graph.reload()}>Try again</button>
      </ProblemNotice>
    {:else}
      <p class="quiet">Fetching the graph…</p>
    {/if}
  </div>
{/if}
