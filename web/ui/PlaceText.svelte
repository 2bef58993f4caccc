<!-- @component A place in a page: its line, if it has one, and what stands there. -->
<script lang="ts">
import type { Place } from "../../worker/model/store/facts.ts";

const { line, text }: Place = $props();
</script>

{#if line > 0}
  <span class="quiet">Line {line}:</span>
{/if}
{text}
