<script lang="ts">
import type { Snippet } from "svelte";

const { title, text, children }: { title: string; text?: string; children?: Snippet } = $props();
</script>

<div class="empty centred">
  <strong>{title}</strong>
  {#if text}
    <p class="quiet breakable">{text}</p>
  {/if}
  {#if children}
    <div class="row wrap">{@render children()}</div>
  {/if}
</div>

<style>
.empty {
  display: grid;
  gap: var(--space-1);
  padding: 48px var(--space-4);
}

strong {
  font-size: var(--large);
}

p {
  max-width: 60ch;
  text-wrap: balance;
}

.row {
  justify-content: center;
  margin-top: var(--space-3);
}
</style>
