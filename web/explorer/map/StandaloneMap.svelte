<!-- @component A map in its caller's colours and sizes, without the explorer's panels. It fills a flex column. -->
<script lang="ts">
import type { Snippet } from "svelte";
import { MediaQuery } from "svelte/reactivity";
import type { Graph, GraphNode } from "../../../worker/model/graph/graph.ts";
import { workerRunner } from "../../layout/worker-runner.ts";
import { MapView } from "../../map/map-view.ts";
import { type Encoding, legendOf } from "../../map/scene/legend.ts";
import type { Shape } from "../../map/scene/scene.ts";
import { theme } from "../../services/theme.svelte.ts";
import ZoomButtons from "./ZoomButtons.svelte";

const GLYPHS: Partial<Record<Shape, string>> = { dot: "●", cross: "✕", diamond: "◆" };

interface Props {
  graph: Graph;
  marks: Pick<Encoding, "colourBy" | "sizeBy">;
  /** What is read out for the picture. */
  label: string;
  /** Shown for the page that is selected, or else pointed at. */
  card: Snippet<[node: GraphNode, isSelected: boolean]>;
}

const { graph, marks, label, card }: Props = $props();
const reducedMotion = new MediaQuery("prefers-reduced-motion: reduce");
const encoding = $derived({ ...marks, theme: theme.current });
const legend = $derived(legendOf(graph, encoding));
let map: MapView | undefined = $state.raw();
let selected: number | null = $state(null);
let hovered: number | null = $state(null);
const shown = $derived(graph.nodes[selected ?? hovered ?? -1]);

function draw(canvas: HTMLCanvasElement): () => void {
  const made = new MapView(canvas, {
    runner: workerRunner(),
    onSelect: (id) => (selected = id),
    onHover: (target) => (hovered = target?.kind === "page" ? target.id : null),
  });
  map = made;
  return () => made.destroy();
}

$effect(() => {
  selected = null;
  map?.clear();
  if (graph.nodes.length) map?.setGraph(graph);
});
$effect(() => map?.setAppearance({ ...encoding, reducedMotion: reducedMotion.current }));
$effect(() => map?.select(selected));
</script>

<div class="stage">
  <div role="img" aria-label={label}><canvas {@attach draw}></canvas></div>
  {#if shown}
    <div class="card row page-card">{@render card(shown, selected !== null)}</div>
  {/if}
</div>
<div class="row bar">
  <ul class="row wrap small grow" aria-label="Legend">
    <li class="quiet">{legend.colours.title}</li>
    {#each [...legend.colours.entries, ...legend.shapes] as { label, colour, shape } (label)}
      <li><span style:color={colour} aria-hidden="true">{GLYPHS[shape] ?? "○"}</span> {label}</li>
    {/each}
  </ul>
  <ZoomButtons {map} />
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

.bar {
  gap: 0;
  padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
  border-top: var(--border);
}

ul {
  gap: 0 var(--space-3);
}
</style>
