<!-- @component The explorer's map, which follows the exploration, with the legend and controls over it. -->
<script lang="ts">
import { type Snippet, untrack } from "svelte";
import { counted, withCommas } from "../../../worker/model/text.ts";
import type { Point } from "../../layout/geometry.ts";
import type { SectionRef } from "../../layout/tree/sections.ts";
import type { Mark } from "../../map/scene/scene.ts";
import IconButton from "../../ui/icons/IconButton.svelte";
import NotLoaded from "../../ui/NotLoaded.svelte";
import { getExploration } from "../state/exploration.svelte.ts";
import { formatCamera, parseCamera } from "../state/view-state.svelte.ts";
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
const count = $derived(
  (exploration.matches ?? exploration.drawn)
    ? `${withCommas(exploration.listed.length)} of ${counted(graph.nodes.length, "page")}`
    : "",
);
let hovered: { mark: Mark; at: Point } | null = $state.raw(null);
let width = $state(0);
let height = $state(0);
let statusHeight = $state(0);
let legendHeight = $state(0);
/** On a low map the legend is shown only when it is asked for. */
let wantsLegend = $state(false);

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
  map?.highlight(exploration.lit);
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

<section class="stage" aria-label="Map" bind:clientWidth={width} bind:clientHeight={height}>
  <MapCanvas
    bind:map={exploration.map}
    label={description}
    colourBy={exploration.colourBy}
    sizeBy={view.size}
    onSelect={(id) => exploration.select(id)}
    onSelectHeading={(key) => (headingKey = key)}
    onDoubleClick={toggleFold}
    onHover={(mark, at) => (hovered = mark && { mark, at })}
    onViewChange={(camera) => view.change({ at: formatCamera(camera) })}
  />
  <div class="over top column">
    <div class="status" bind:clientHeight={statusHeight}>{@render status?.()}</div>
    <p class="spoken" role="status">{count}</p>
    {#if count || exploration.folded.length > 0}
      {#await import("./FilterChips.svelte") then { default: FilterChips }}
        <FilterChips {count} />
      {:catch}
        <NotLoaded />
      {/await}
    {/if}
    {#if heading !== undefined}
      {#await import("./HeadingCard.svelte") then { default: HeadingCard }}
        <HeadingCard place={heading} onfocus={() => focusHeading(heading)} />
      {:catch}
        <NotLoaded />
      {/await}
    {/if}
  </div>
  <div class="over bottom">
    <div class={["legend", { wanted: wantsLegend }]} bind:clientHeight={legendHeight}><MapLegend /></div>
    <div class="card zoom">
      <span class="legend-switch">
        <IconButton
          icon="info"
          label="Show the legend"
          aria-pressed={wantsLegend}
          onclick={() => (wantsLegend = !wantsLegend)}
        />
      </span>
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

.bottom {
  bottom: var(--space-3);
  align-items: end;
}

.zoom {
  display: grid;
  margin-left: auto;
  padding: 2px;
}

.legend-switch {
  display: none;
}

@container (height < 300px) or ((height < 400px) and (width < 500px)) {
  .legend:not(.wanted) {
    display: none;
  }

  .legend-switch {
    display: flex;
  }

  .top {
    top: var(--space-1);
    gap: var(--space-1);
  }
}

/* On a touch screen the user zooms by pinching, so the two buttons that zoom are left out. */
@media (pointer: coarse) {
  .zoom > :global([aria-label^="Zoom"]) {
    display: none;
  }
}
</style>
