<!-- @component The pages that a walk hit, coloured and sized by their median time. -->
<script lang="ts">
import type { Graph } from "../../worker/model/graph/graph.ts";
import { counted } from "../../worker/model/text.ts";
import { readable } from "../../worker/model/url/folder-path.ts";
import { afterHost } from "../../worker/model/url/scope.ts";
import { describeDuration } from "../../worker/model/walk/duration.ts";
import StandaloneMap from "../explorer/map/StandaloneMap.svelte";
import { Load } from "../services/load.svelte.ts";
import Loaded from "../ui/Loaded.svelte";
import { hitsWhere, showWalk, type WalkAddress, walkRoute } from "./address.ts";
import { latencyColouring, latencySizing } from "./latency-marks.ts";

const { address }: { address: WalkAddress } = $props();
const loaded = new Load<Graph>(() => walkRoute(address, "graph"));
</script>

<Loaded load={loaded}>
  {#snippet children(graph)}
    <StandaloneMap
      {graph}
      colourBy={latencyColouring(graph)}
      sizeBy={latencySizing(graph)}
      errorLabel="Fails sometimes"
      label="A map of {counted(graph.nodes.length, "page")}. The summary lists their times."
    >
      {#snippet card({ url, ms }, isSelected)}
        {const failures = $derived(graph.graph.findings.find((finding) => finding.url === url))}
        <span class="clip">{readable(afterHost(url))}</span>
        <strong>{describeDuration((ms ?? 0) / 1000)}</strong>
        {#if failures}
          <span class="small error">{failures.message}</span>
        {/if}
        {#if isSelected}
          <button type="button" onclick={() => showWalk(hitsWhere(address, `landing=${afterHost(url)}`))}>
            Its hits
          </button>
        {/if}
      {/snippet}
    </StandaloneMap>
  {/snippet}
</Loaded>
