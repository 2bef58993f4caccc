<!-- @component The pane below the map that holds a table, and shows a note if that is empty. -->
<script lang="ts">
import type { Snippet } from "svelte";

const { note, children }: { note: string; children: Snippet } = $props();
</script>

<section aria-label="Table">
  {@render children()}
  {#if note}
    <p class="quiet">{note}</p>
  {/if}
</section>

<style>
section {
  position: relative;
  height: 45%;
  border-top: var(--border);
  background: var(--surface);
}

p {
  position: absolute;
  inset: 50% 0 auto;
  text-align: center;
}

@media (width <= 760px) {
  section {
    height: 62%;
  }
}
</style>
