<!-- @component The line for a page of the graph, which hovering shows on the map. By default it has the page's name. -->
<script lang="ts">
import { onDestroy } from "svelte";
import { statusText, TONES } from "../../graph/summary.ts";
import { getExploration } from "../../state/exploration.svelte.ts";
import PageLine from "./PageLine.svelte";

const { id, ...line }: { id: number; label?: string; note?: string; end?: string; wraps?: boolean } =
  $props();
const exploration = getExploration();
const { graph, lookup } = $derived(exploration);
const node = $derived(graph.nodes[id]);
let hovering = false;

function hover(on: boolean): void {
  if (on !== hovering) exploration.map?.hover(on ? id : null);
  hovering = on;
}

onDestroy(() => hover(false));
</script>

{#if node}
  {const isFaulty = $derived(node.verdict !== "ok" && !line.note && !line.end)}
  <PageLine
    url={node.url}
    label={lookup.name(id)}
    {...line}
    {...isFaulty ? { end: statusText(node), tone: TONES[node.verdict] } : {}}
    onpointermove={() => hover(true)}
    onpointerleave={() => hover(false)}
  />
{/if}
