<!-- @component The first few items of a list, and a button for more. -->
<script lang="ts" generics="Item">
import { type Snippet, tick } from "svelte";
import { formatCount } from "../format.ts";

const STEP = 100;

const { items, first = 6, row }: { items: Item[]; first?: number; row: Snippet<[Item]> } = $props();
let more = $state(0);
// A single remaining item is shown, since the button would take as much room as it does.
const shown = $derived(items.length <= first + more + 1 ? items : items.slice(0, first + more));
const left = $derived(items.length - shown.length);
let list: HTMLElement | undefined;

/** The new rows come before the button, so Tab would pass them by if the focus stayed on it. */
async function showMore(): Promise<void> {
  const firstNew = shown.length;
  more += STEP;
  await tick();
  const item = list?.children[firstNew];
  if (!(item instanceof HTMLElement)) return;
  const control = item.querySelector<HTMLElement>("a, button");
  if (!control) item.tabIndex = -1;
  (control ?? item).focus({ preventScroll: true });
}
</script>

<ul bind:this={list}>
  {#each shown as item}
    <li>{@render row(item)}</li>
  {/each}
</ul>
{#if left > 0}
  <button type="button" class="item info" onclick={showMore}>
    Show {left > STEP + 1 ? `${STEP} of ${formatCount(left)}` : left} more
  </button>
{/if}
