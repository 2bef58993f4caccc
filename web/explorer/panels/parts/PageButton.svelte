<!-- @component A line that names a page: hovering shows it on the map, and a click opens its report. -->
<script lang="ts">
import { onDestroy } from "svelte";
import { statusText, TONES } from "../../graph/verdicts.ts";
import { getExploration } from "../../state/exploration.svelte.ts";

interface Props {
  id: number;
  /** The page's name by default. */
  label?: string;
  /** Shown after the label. A long `note` is cut short, whereas `end` is always shown whole. */
  note?: string;
  end?: string;
}

const { id, label, note, end }: Props = $props();
const exploration = getExploration();
const { graph, lookup } = $derived(exploration);
const node = $derived(graph.nodes[id]);
let hovering = false;

function hover(on: boolean): void {
  if (on !== hovering) exploration.map?.hover(on ? id : null);
  hovering = on;
}

function open(): void {
  exploration.reveal(id);
  // This button disappears with its panel, so the keyboard's focus has to move somewhere that stays.
  document.getElementById("tab-page")?.focus({ preventScroll: true });
}

onDestroy(() => hover(false));
</script>

{#if node}
  <button
    type="button"
    class="item"
    title={lookup.path(node.url)}
    onclick={open}
    onpointermove={() => hover(true)}
    onpointerleave={() => hover(false)}
  >
    <span class="grow clip">{label ?? lookup.name(id)}</span>
    {#if note}
      <span class="note small quiet clip">{note}</span>
    {/if}
    {#if end}
      <span class="small quiet">{end}</span>
    {:else if !note && node.verdict !== "ok"}
      <span class="small {TONES[node.verdict]}">{statusText(node)}</span>
    {/if}
  </button>
{/if}

<style>
.note {
  max-width: 36%;
}
</style>
