<!-- @component A scan's graph with all the map's tools. -->
<script lang="ts">
import type { Graph } from "../../../worker/model/graph/graph.ts";
import Explorer from "../../explorer/Explorer.svelte";
import { Load } from "../../services/load.svelte.ts";
import { parameter } from "../../services/query.ts";
import Loaded from "../../ui/Loaded.svelte";

const { site }: { site: number } = $props();
const scan = $derived(Number(parameter("scan")) || "latest");
const loaded = new Load<Graph>(() => `/api/sites/${site}/scans/${scan}/graph`);
</script>

<svelte:head><title>{loaded.value?.graph.url ?? "Sites"} · sitelume</title></svelte:head>

<Loaded load={loaded}>
  {#snippet children(graph)}
    {#key graph}
      <Explorer {graph}>
        {#snippet actions()}
          <a class="button" href="/sites/{site}">Back to its grades</a>
        {/snippet}
      </Explorer>
    {/key}
  {/snippet}
</Loaded>
