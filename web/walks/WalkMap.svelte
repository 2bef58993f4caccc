<!-- @component The pages that a walk hit, coloured and sized by their median time. -->
<script lang="ts">
import type { Graph } from "../../worker/model/graph/graph.ts";
import { counted } from "../../worker/model/text.ts";
import { readable } from "../../worker/model/url/folder-path.ts";
import { afterHost } from "../../worker/model/url/scope.ts";
import { describeDuration } from "../../worker/model/walk/duration.ts";
import StandaloneMap from "../explorer/map/StandaloneMap.svelte";
import { type Colouring, colouringOf, type Sizing } from "../map/scene/encodings.ts";
import { Load } from "../services/load.svelte.ts";
import Empty from "../ui/Empty.svelte";
import Loaded from "../ui/Loaded.svelte";
import { hitsWhere, showWalk, type WalkAddress, walkRoute } from "./address.ts";
import { shortDuration } from "./charts.ts";
import { NO_HITS } from "./columns.ts";

const ROUND_MS = [1, 10, 100, 1000, 10_000].flatMap((power) => [power, 2 * power, 5 * power]);
/** The four colours meet at round times just above these quantiles of the pages' times. */
const SHARES = [0.5, 0.8, 0.95];

const { address }: { address: WalkAddress } = $props();
const loaded = new Load<Graph>(() => walkRoute(address, "graph"));

/** The map's colours for time, on steps that suit this walk: on a quick site, 20 ms may be the slow page. */
function latencyColouring(graph: Graph): Colouring {
  const times = timesIn(graph);
  const steps: number[] = [];
  for (const share of SHARES) {
    const least = Math.max(times[Math.floor(share * (times.length - 1))] ?? 0, steps.at(-1) ?? 0);
    steps.push(ROUND_MS.find((ms) => ms > least) ?? 2 * least);
  }
  const [a, b, c] = steps.map((ms) => shortDuration(ms / 1000));
  const labels = [`Under ${a}`, `${a} to ${b}`, `${b} to ${c}`, `${c} or more`];
  const classes = colouringOf(graph, "time").classes.slice(0, labels.length);
  return {
    title: "Median time",
    classes: classes.map((colour, index) => ({ ...colour, label: labels[index] ?? "" })),
    classOf: (id) => steps.filter((ms) => (graph.nodes[id]?.ms ?? 0) >= ms).length,
  };
}

/** The median page gets the usual size, so that the slow ones stand out on any site. */
function latencySizing(graph: Graph): Sizing {
  const usual = timesIn(graph)[Math.floor(graph.nodes.length / 2)] || 1;
  return { label: "Median time", measure: ({ ms }) => ms, usual };
}

function timesIn({ nodes }: Graph): Float64Array {
  return Float64Array.from(nodes, ({ ms }) => ms ?? 0).sort();
}
</script>

<Loaded load={loaded}>
  {#snippet children(graph)}
    {#if graph.nodes.length === 0}
      <Empty {...NO_HITS} />
    {:else}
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
    {/if}
  {/snippet}
</Loaded>
