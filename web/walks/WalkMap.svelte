<!-- @component The pages that a walk hit, coloured and sized by their median time. -->
<script lang="ts">
import { MediaQuery } from "svelte/reactivity";
import type { Graph } from "../../worker/model/graph.ts";
import { afterHost } from "../../worker/model/scope.ts";
import { describeDuration } from "../../worker/model/walk/duration.ts";
import { Load } from "../app/load.svelte.ts";
import { theme } from "../app/theme.svelte.ts";
import { legendOf } from "../map/legend.ts";
import { MapView } from "../map/map-view.ts";
import { workerRunner } from "../map/worker-runner.ts";
import { plural, readable } from "../ui/format.ts";
import IconButton from "../ui/IconButton.svelte";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import { drilled, type Look, routeOf } from "./address.ts";
import { latencyColouring, latencySizing } from "./latency-marks.ts";

const ZOOM_STEP = 1.5;

const { look, show }: { look: Look; show: (look: Look) => void } = $props();
const route = $derived(routeOf(look, "graph"));
const loaded = new Load<Graph>(() => route);
const reducedMotion = new MediaQuery("prefers-reduced-motion: reduce");
const graph = $derived(loaded.value);
const marks = $derived(graph && { colourBy: latencyColouring(graph), sizeBy: latencySizing(graph) });
const encoding = $derived(marks && { ...marks, theme: theme.current });
const legend = $derived(graph && encoding && legendOf(graph, encoding));
let map: MapView | undefined = $state.raw();
let selected: number | null = $state(null);
let hovered: number | null = $state(null);
const shown = $derived(graph?.nodes[selected ?? hovered ?? -1]);

function draw(canvas: HTMLCanvasElement): () => void {
  const made = new MapView(canvas, {
    runner: workerRunner(),
    onSelect: (id) => (selected = id),
    onHover: (spot) => (hovered = spot?.kind === "page" ? spot.id : null),
  });
  map = made;
  return () => made.destroy();
}

$effect(() => {
  selected = null;
  map?.clear();
  if (graph?.nodes.length) map?.setGraph(graph);
});
$effect(() => map?.setAppearance({ ...encoding, reducedMotion: reducedMotion.current }));
$effect(() => map?.select(selected));
</script>

{#if loaded.problem}
  <div class="page"><ProblemNotice problem={loaded.problem} /></div>
{/if}
<div class="stage">
  <div
    role="img"
    aria-label="A map of {plural(graph?.nodes.length ?? 0, "page")}. The summary lists their times."
  >
    <canvas {@attach draw}></canvas>
  </div>
  {#if shown}
    <div class="card row page-card">
      <span class="clip">{readable(afterHost(shown.url))}</span>
      <strong>{describeDuration((shown.ms ?? 0) / 1000)}</strong>
      {#if selected !== null}
        <button type="button" onclick={() => show(drilled(look, `landing=${afterHost(shown.url)}`))}>
          Its hits
        </button>
      {/if}
    </div>
  {/if}
</div>
<div class="row bar">
  <ul class="row wrap small grow" aria-label="Legend">
    <li class="quiet">{legend?.colours.title}</li>
    {#each legend ? [...legend.colours.entries, ...legend.shapes] : [] as { label, colour, shape } (label)}
      <li><span style:color={colour} aria-hidden="true">{shape === "dot" ? "●" : "✕"}</span> {label}</li>
    {/each}
  </ul>
  <IconButton icon="plus" label="Zoom in" onclick={() => map?.zoomBy(ZOOM_STEP)} />
  <IconButton icon="minus" label="Zoom out" onclick={() => map?.zoomBy(1 / ZOOM_STEP)} />
  <IconButton icon="fit" label="Fit the whole map" onclick={() => map?.fit()} />
</div>

<style>
.stage {
  position: relative;
  flex: 1;
}

[role="img"],
canvas {
  position: absolute;
  width: 100%;
  height: 100%;
}

.page-card {
  position: absolute;
  top: var(--space-2);
  left: var(--space-2);
  max-width: calc(100% - 2 * var(--space-2));
  min-height: 40px;
  padding: var(--space-1) var(--space-3);
}

strong {
  white-space: nowrap;
}

.bar {
  gap: 0;
  padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
  border-top: var(--border);
}

ul {
  gap: 0 var(--space-3);
}
</style>
