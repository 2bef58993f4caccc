<!-- @component A job that has ended, and is small enough to fetch whole and explore like any other graph. -->
<script lang="ts">
import type { Graph } from "../../worker/model/graph/graph.ts";
import Explorer from "../explorer/Explorer.svelte";
import { Load } from "../services/load.svelte.ts";
import Loaded from "../ui/Loaded.svelte";
import { routeOf } from "./address.ts";

const { id }: { id: string } = $props();
const graph = new Load<Graph>(() => routeOf(id, "graph"));
</script>

{#if !graph.value}
  <h1 class="spoken">Map</h1>
{/if}
<Loaded load={graph}>
  {#snippet children(value)}
    <Explorer graph={value} />
  {/snippet}
</Loaded>
