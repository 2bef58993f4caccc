<!-- @component A line that names a page of a job. A click opens its report. -->
<script lang="ts">
import type { FoldedExploration } from "./folded-exploration.svelte.ts";

interface Props {
  site: FoldedExploration;
  url: string;
  /** By default, the page's path. */
  label?: string;
  note?: string;
  end?: string;
  tone?: string;
}

const { site, url, label, note, end, tone = "quiet" }: Props = $props();

function open(): void {
  site.choose(url);
  // This button disappears when the report replaces its panel, so the focus moves to the report's tab.
  document.getElementById("tab-page")?.focus({ preventScroll: true });
}
</script>

<button type="button" class="item" title={site.lookup.path(url)} onclick={open}>
  <span class="grow clip">{label || site.lookup.path(url)}</span>
  {#if note}
    <span class="note small quiet clip">“{note}”</span>
  {/if}
  <span class="small {tone}">{end}</span>
</button>

<style>
.note {
  max-width: 36%;
}
</style>
