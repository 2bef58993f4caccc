<script lang="ts">
import { counted } from "../../../worker/model/text.ts";
import { editionOf } from "../../layout/editions.ts";
import type { Point } from "../../layout/geometry.ts";
import { errorCountsOf } from "../../layout/holders.ts";
import type { Mark, Shape } from "../../map/scene/scene.ts";
import { formatCount, formatMs } from "../../ui/format.ts";
import Name from "../../ui/Name.svelte";
import { sizeText, statusText, TONES } from "../graph/summary.ts";
import { getExploration } from "../state/exploration.svelte.ts";

const GAP_PX = 16;
const NOTES: Partial<Record<Shape, string>> = {
  ring: "Found, and not visited",
  "dashed-ring": "Only in the earlier graph",
};

const { mark, at, width, height }: { mark: Mark; at: Point; width: number; height: number } = $props();
const exploration = getExploration();
const { graph, lookup, source } = $derived(exploration);
const node = $derived(graph.nodes[mark.id ?? -1]);
const edition = $derived(node && editionOf(graph, node));
const errors = $derived(errorCountsOf(graph).get(mark.id ?? -1));
const [leftward, upward] = $derived([at.x > width / 2, at.y > height / 2]);
</script>

<div
  class="card floating"
  role="tooltip"
  style:left={leftward ? undefined : `${at.x + GAP_PX}px`}
  style:right={leftward ? `${width - at.x + GAP_PX}px` : undefined}
  style:top={upward ? undefined : `${at.y + GAP_PX}px`}
  style:bottom={upward ? `${height - at.y + GAP_PX}px` : undefined}
>
  <strong><Name text={node ? lookup.name(node.id) : mark.label} /></strong>
  <p class="clip small quiet">
    {mark.shape === "junction" ? counted(mark.size, "page") : lookup.path(mark.key)}
  </p>
  {#if node}
    <p class="clip small">
      <span class={TONES[node.verdict]}>{statusText(node)}</span>
      · {sizeText(node)} · {formatMs(node.ms)}
      · {formatCount(source.countInto(node.id))} in, {formatCount(source.countFrom(node.id))} out
    </p>
    {#if edition}
      <p class="clip small">Edition: <bdi>{edition.name}</bdi></p>
    {/if}
    {#if errors}
      <p class="small error">Holds {counted(errors, "error")}</p>
    {/if}
  {:else if NOTES[mark.shape]}
    <p class="small">{NOTES[mark.shape]}</p>
  {/if}
</div>

<style>
div {
  position: absolute;
  z-index: 2;
  max-width: min(340px, 50% - 20px);
  padding: var(--space-2) var(--space-3);
  pointer-events: none;
}
</style>
