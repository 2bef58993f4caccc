<!-- @component A line that names a page. Hovering shows the page on the map, and a click opens its report. -->
<script lang="ts">
import { onDestroy } from "svelte";
import { editionOf } from "../../../layout/editions.ts";
import Name from "../../../ui/Name.svelte";
import { statusText, TONES } from "../../graph/summary.ts";
import { getExploration } from "../../state/exploration.svelte.ts";

interface Props {
  id: number;
  /** By default the page's name. An empty one gives its path. */
  label?: string;
  /** Shown after the label. A long `note` is cut short, whereas `end` is always shown whole. */
  note?: string;
  end?: string;
  /** Nothing is cut short: the line takes as many rows as it needs. */
  wraps?: boolean;
}

const { id, label, note, end, wraps }: Props = $props();
const exploration = getExploration();
const { graph, lookup } = $derived(exploration);
const node = $derived(graph.nodes[id]);
/** Twins often share a name, so a name from another edition says which. */
const edition = $derived(node?.edition && label === undefined ? editionOf(graph, node) : undefined);
let hovering = false;

function hover(on: boolean): void {
  if (on !== hovering) exploration.map?.hover(on ? id : null);
  hovering = on;
}

function open(url: string): void {
  exploration.choose(url);
  // This button disappears with its panel, so the keyboard's focus moves to the report's tab.
  document.getElementById("tab-page")?.focus({ preventScroll: true });
}

onDestroy(() => hover(false));
</script>

{#if node}
  {const path = $derived(lookup.path(node.url))}
  <button
    type="button"
    class={["item", { wraps }]}
    title={path}
    onclick={() => open(node.url)}
    onpointermove={() => hover(true)}
    onpointerleave={() => hover(false)}
  >
    <Name class="grow" text={(label ?? lookup.name(id)) || path} />
    {#if edition && edition.label !== lookup.name(id)}
      <Name class="note badge quiet" text={edition.name} />
    {/if}
    {#if note}
      <Name class="note small quiet" text={note} />
    {/if}
    {#if end}
      <span class="small quiet">{end}</span>
    {:else if !note && node.verdict !== "ok"}
      <span class="small {TONES[node.verdict]}">{statusText(node)}</span>
    {/if}
  </button>
{/if}

<style>
button :global(.note) {
  max-width: 36%;
}

.wraps {
  flex-wrap: wrap;
  align-items: baseline;
  row-gap: 0;
  padding-block: var(--space-1);
}

.wraps :global(.clip) {
  max-width: 100%;
  overflow-wrap: anywhere;
  white-space: normal;
}

.wraps :global(.grow) {
  flex: 1 1 auto;
}

.wraps:has(:global(.note)) :global(.grow) {
  flex-basis: 100%;
}

.wraps :global(.note) {
  flex: 1;
}
</style>
