<!-- @component The explorer's map, which follows the exploration, with the legend and controls over it. -->
<script lang="ts">
import { type Snippet, untrack } from "svelte";
import { counted } from "../../../worker/model/text.ts";
import type { Point } from "../../layout/geometry.ts";
import { type SectionRef, sectionsOf } from "../../layout/tree/sections.ts";
import type { Mark } from "../../map/scene/scene.ts";
import Button from "../../ui/icons/Button.svelte";
import Name from "../../ui/Name.svelte";
import { getExploration } from "../state/exploration.svelte.ts";
import { formatCamera, parseCamera } from "../state/view-state.svelte.ts";
import FilterChips from "./FilterChips.svelte";
import MapCanvas from "./MapCanvas.svelte";
import MapLegend from "./MapLegend.svelte";
import Tooltip from "./Tooltip.svelte";
import ZoomButtons from "./ZoomButtons.svelte";

/** Between the edge of the map and what lies over it, as in the styles below. */
const MARGIN = 12;

const { paused, status }: { paused?: boolean; status?: Snippet } = $props();
const exploration = getExploration();
const { view } = exploration;
const { map, graph, lookup } = $derived(exploration);
const selectedId = $derived(exploration.selected?.id ?? null);
const focused = $derived(exploration.focused === null ? null : lookup.refOf(exploration.focused));
let headingKey: string | null = $state(null);
const heading = $derived(lookup.place(headingKey ?? ""));
const description = $derived(
  `A map of ${counted(graph.nodes.length, "page")}. The table lists the same pages.`,
);
let hovered: { mark: Mark; at: Point } | null = $state.raw(null);
let width = $state(0);
let height = $state(0);
let statusHeight = $state(0);
let legendHeight = $state(0);

$effect(() =>
  map?.setInsets({
    top: statusHeight && statusHeight + MARGIN,
    bottom: legendHeight && legendHeight + MARGIN,
  }),
);
$effect(() => {
  if (graph.nodes.length > 0) map?.setGraph(graph, { growing: exploration.growing });
});
$effect(() => (paused ? map?.pause() : map?.resume()));
$effect(() => map?.select(selectedId));
$effect(() => {
  // Reading them makes this run again, and the map draw them, once a page's links have been fetched.
  void exploration.links.page;
  map?.highlight(exploration.matches);
});
$effect(() => map?.setChanges(exploration.changes));
$effect(() => {
  if (graph.graph.options.thumbnails) void map?.showThumbnails((node) => exploration.thumbnailOf(node));
});
$effect(() => map?.focus(focused, exploration.edition?.id));
$effect(() => map?.setFolded(exploration.folded.map((place) => lookup.refOf(place))));
$effect(() => {
  const { at } = view;
  if (map && at !== formatCamera(map.getView())) untrack(() => map.setView(parseCamera(at)));
});

function focusHeading(place: number): void {
  exploration.focus(place);
  headingKey = null;
}

function toggleFold(section: SectionRef): void {
  const place = typeof section === "number" ? section : lookup.place(section);
  if (place !== undefined) exploration.toggleFold(place);
}
</script>

<!-- A heading has no page, and so no report that could offer this. -->
{#snippet headingCard(place: number)}
  {const folded = $derived(exploration.folded.includes(place))}
  <section class="card row wrap heading" aria-label="Section: {lookup.name(place)}">
    <strong class="clip"><Name text={lookup.name(place)} /></strong>
    <span class="quiet">{counted(sectionsOf(graph).pages(place).length, "page")}</span>
    <Button icon="focus" label="Focus" onclick={() => focusHeading(place)} />
    <Button
      icon={folded ? "unfold" : "fold"}
      label={folded ? "Unfold" : "Fold"}
      onclick={() => exploration.toggleFold(place)}
    />
  </section>
{/snippet}

<section class="stage" aria-label="Map" bind:clientWidth={width} bind:clientHeight={height}>
  <MapCanvas
    bind:map={exploration.map}
    label={description}
    colourBy={exploration.colour}
    sizeBy={view.size}
    onSelect={(id) => exploration.select(id)}
    onSelectHeading={(key) => (headingKey = key)}
    onDoubleClick={toggleFold}
    onHover={(mark, at) => (hovered = mark && { mark, at })}
    onViewChange={(camera) => view.change({ at: formatCamera(camera) })}
  />
  <div class="over top column">
    <div class="status" bind:clientHeight={statusHeight}>{@render status?.()}</div>
    <FilterChips />
    {#if heading !== undefined}
      {@render headingCard(heading)}
    {/if}
  </div>
  <div class="over bottom">
    <div class="legend" bind:clientHeight={legendHeight}><MapLegend /></div>
    <div class="card zoom">
      <ZoomButtons {map} />
    </div>
  </div>
  {#if hovered}
    <Tooltip mark={hovered.mark} at={hovered.at} {width} {height} />
  {/if}
</section>

<style>
.stage {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: hidden;
  container-type: size;
}

.over {
  position: absolute;
  inset-inline: var(--space-3);
  display: flex;
  gap: var(--space-2);
  pointer-events: none;
}

.over :global(.card) {
  pointer-events: auto;
}

.top {
  top: var(--space-3);
  z-index: 1;
  align-items: center;
}

.status {
  max-width: 100%;
}

.status:not(:has(*)) {
  position: absolute;
}

.heading {
  align-self: start;
  max-width: 100%;
  padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
}

.bottom {
  bottom: var(--space-3);
  align-items: end;
}

.zoom {
  display: grid;
  margin-left: auto;
  padding: 2px;
}

@container (height < 400px) and (width < 500px) {
  .legend {
    display: none;
  }
}

/* On a touch screen the user zooms by pinching, so the two buttons that zoom are left out. */
@media (pointer: coarse) {
  .zoom > :global([aria-label^="Zoom"]) {
    display: none;
  }
}
</style>
