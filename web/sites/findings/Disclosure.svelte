<!-- @component A line of a list that can be expanded. Its children are rendered only while it is. -->
<script lang="ts">
import type { Snippet } from "svelte";
import Icon from "../../ui/icons/Icon.svelte";

const { line, children }: { line: Snippet; children: Snippet } = $props();
let open = $state(false);
</script>

<details bind:open>
  <summary class="row">
    <span class="quiet"><Icon name={open ? "down" : "right"} /></span>
    {@render line()}
  </summary>
  {#if open}
    <div class="stack">{@render children()}</div>
  {/if}
</details>

<style>
details:not(:first-of-type) {
  border-top: var(--border);
}

summary {
  padding: var(--space-2) var(--space-4) var(--space-2) var(--space-3);
  list-style: none;
}

/* The second row of a line. */
summary :global(.about) {
  display: block;
}

summary:hover {
  background: color-mix(in srgb, var(--raised) 50%, transparent);
}

.stack {
  padding: var(--space-1) var(--space-4) var(--space-4) 36px;
}

/* A cause is a line within a line, and a phone has no room to indent twice. */
@media (width <= 760px) {
  .stack {
    padding-inline: var(--space-3);
  }
}
</style>
