<!-- @component The first few items of a list, and a button for more. -->
<script lang="ts" generics="Item">
import type { Snippet } from "svelte";
import { formatCount } from "../format.ts";

const STEP = 100;

const { items, first = 6, row }: { items: Item[]; first?: number; row: Snippet<[Item]> } = $props();
let more = $state(0);
// A single remaining item is shown, since the button would take as much room as it does.
const shown = $derived(items.length <= first + more + 1 ? items : items.slice(0, first + more));
const left = $derived(items.length - shown.length);
</script>

<ul>
  {#each shown as item}
    <li>{@render row(item)}</li>
  {/each}
</ul>
{#if left > 0}
  <button type="button" class="item info" onclick={() => (more += STEP)}>
    Show {left > STEP + 1 ? `${STEP} of ${formatCount(left)}` : left} more
  </button>
{/if}
