<script lang="ts" generics="Page extends { id: number }">
import type { Snippet } from "svelte";

const { path, step }: { path: Page[]; step: Snippet<[Page]> } = $props();
</script>

{#if path.length > 0}
  <ol>
    {#each path as page (page.id)}
      <li>{@render step(page)}</li>
    {/each}
  </ol>
{:else}
  <p class="quiet">No click from the start leads here. The page was found through a sitemap.</p>
{/if}

<style>
li {
  position: relative;
  padding-left: 20px;
}

/* Each step has a dot, and a line from there down to the next one. */
li::before,
li:not(:last-child)::after {
  position: absolute;
  content: "";
}

li::before {
  top: calc(50% - 4px);
  left: 0;
  width: 8px;
  height: 8px;
  border-radius: 50%;
  background: var(--accent);
}

li:not(:last-child)::after {
  top: 50%;
  left: 3px;
  width: 2px;
  height: 100%;
  background: var(--accent);
}
</style>
