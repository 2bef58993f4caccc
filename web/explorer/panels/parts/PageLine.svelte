<!-- @component A line that names a page. A click opens its report. -->
<script lang="ts">
import type { HTMLButtonAttributes } from "svelte/elements";
import { getExploration } from "../../state/exploration.svelte.ts";

interface Props extends HTMLButtonAttributes {
  url: string;
  /** By default, the page's path. */
  label?: string;
  /** Shown after the label. A long `note` is cut short, whereas `end` is always shown whole, in its `tone`. */
  note?: string;
  end?: string;
  tone?: string;
  /** Nothing is cut short: the line takes as many rows as it needs. */
  wraps?: boolean;
}

const { url, label, note, end, tone = "quiet", wraps, ...rest }: Props = $props();
const exploration = getExploration();
const path = $derived(exploration.lookup.path(url));

function open(): void {
  exploration.choose(url);
  // This button disappears with its panel, so the keyboard's focus moves to the report's tab.
  document.getElementById("tab-page")?.focus({ preventScroll: true });
}
</script>

<button type="button" class={["item", { wraps }]} title={path} onclick={open} {...rest}>
  <span class="grow clip">{label || path}</span>
  {#if note}
    <span class="note small quiet clip">{note}</span>
  {/if}
  {#if end}
    <span class="small {tone}">{end}</span>
  {/if}
</button>

<style>
.note {
  max-width: 36%;
}

.wraps {
  flex-wrap: wrap;
  align-items: baseline;
  row-gap: 0;
  padding-block: var(--space-1);
}

.wraps .clip {
  max-width: 100%;
  overflow-wrap: anywhere;
  white-space: normal;
}

.wraps .grow {
  flex: 1 1 auto;
}

.wraps:has(.note) .grow {
  flex-basis: 100%;
}

.wraps .note {
  flex: 1;
}
</style>
