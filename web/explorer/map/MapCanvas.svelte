<!-- @component A canvas with a `MapView` in the user's theme. It fills the nearest positioned ancestor. -->
<script lang="ts">
import { MediaQuery } from "svelte/reactivity";
import type { MapCallbacks } from "../../map/gestures.ts";
import { MapView } from "../../map/map-view.ts";
import type { Encoding } from "../../map/scene/legend.ts";
import { theme } from "../../services/theme.svelte.ts";
import NotLoaded from "../../ui/NotLoaded.svelte";
import { layoutRunner } from "../offline.ts";

interface Props extends Omit<Encoding, "theme">, MapCallbacks {
  map: MapView | undefined;
  /** What a screen reader says for the picture. */
  label: string;
}

let { map = $bindable(), label, colourBy, sizeBy, ...callbacks }: Props = $props();
const reducedMotion = new MediaQuery("prefers-reduced-motion: reduce");
let hasNoWorker = $state(false);

function draw(canvas: HTMLCanvasElement): () => void {
  const runner = layoutRunner(() => (hasNoWorker = true));
  const made = new MapView(canvas, runner, callbacks);
  map = made;
  return () => made.destroy();
}

$effect(() => {
  map?.setAppearance({ theme: theme.current, colourBy, sizeBy, reducedMotion: reducedMotion.current });
});
</script>

<div role="img" aria-label={label}><canvas {@attach draw}></canvas></div>
{#if hasNoWorker}
  <div><NotLoaded /></div>
{/if}

<style>
div,
canvas {
  position: absolute;
  width: 100%;
  height: 100%;
}
</style>
