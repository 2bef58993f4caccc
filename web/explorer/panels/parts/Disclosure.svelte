<!-- @component A row that expands on a click. Its content is rendered only while it is open. -->
<script lang="ts">
import type { Snippet } from "svelte";
import Icon from "../../../ui/icons/Icon.svelte";
import Name from "../../../ui/Name.svelte";

interface Props {
  label: string;
  note?: string;
  /** The colour of a swatch before the label. */
  colour?: string;
  open?: boolean;
  /** There is nothing inside, so it is a plain row. */
  empty?: boolean;
  children: Snippet;
}

let { label, note, colour, open = false, empty, children }: Props = $props();
</script>

{#snippet line()}
  {#if colour}
    <span class="swatch" style:background={colour}></span>
  {/if}
  <Name class="grow" text={label} />
  <span>{note}</span>
{/snippet}

<div>
  {#if !empty}
    <button type="button" class="item" aria-expanded={open} onclick={() => (open = !open)}>
      {@render line()}
      <span class="quiet"><Icon name={open ? "down" : "right"} /></span>
    </button>
    {#if open}
      <div class="inside">{@render children()}</div>
    {/if}
  {:else}
    <p class="row">{@render line()}</p>
  {/if}
</div>

<style>
p {
  min-height: calc(var(--control) - 4px);
  padding-right: var(--space-5);
}

.swatch {
  width: 9px;
  height: 9px;
  border-radius: 2px;
}

.inside {
  margin: 0 0 var(--space-1) var(--space-1);
  padding-left: var(--space-3);
  border-left: var(--border);
}
</style>
