<!-- @component A line that names a page of a job. A click opens its report. -->
<script lang="ts">
import type { FoldedExploration } from "./folded-exploration.svelte.ts";

interface Props {
  site: FoldedExploration;
  url: string;
  /** The page's path, unless given. */
  label?: string;
  note?: string;
  end?: string;
  tone?: string;
}

const { site, url, label, note, end, tone = "quiet" }: Props = $props();

function open(): void {
  site.choose(url);
  // This button goes with the panel that holds it, and must not take the keyboard's place along.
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
