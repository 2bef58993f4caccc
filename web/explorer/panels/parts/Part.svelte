<!-- @component One titled block of a panel. An `.item` inside it extends into its padding. -->
<script lang="ts">
import type { Snippet } from "svelte";

const { title, note, children }: { title?: string; note?: string; children: Snippet } = $props();
</script>

<section>
  {#if title}
    <div class="row">
      <h3 class="grow">{title}</h3>
      <span class="quiet">{note}</span>
    </div>
  {/if}
  {@render children()}
</section>

<style>
section {
  display: grid;
  gap: var(--space-2);
  grid-template-columns: minmax(0, 1fr);
  padding: var(--space-3) var(--space-4);
}

section:not(:last-child) {
  border-bottom: var(--border);
}

section :global(.item) {
  width: calc(100% + 2 * var(--space-2));
  margin-inline: calc(-1 * var(--space-2));
}
</style>
