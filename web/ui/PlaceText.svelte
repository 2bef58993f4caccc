<!-- @component A place in a page: its line or selector, if it has one, and what stands there. -->
<script lang="ts">
import type { Place } from "../../worker/model/store/facts.ts";

const { line, text, selector }: Place = $props();
</script>

{#if selector}
  <span class="quiet">{selector}:</span>
{:else if line > 0}
  <span class="quiet">Line {line}:</span>
{/if}
{text}
