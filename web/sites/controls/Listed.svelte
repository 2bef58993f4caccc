<!-- @component One page of a list, with the way to the others. -->
<script lang="ts" generics="Item">
import type { Snippet } from "svelte";
import { router } from "../../services/router.svelte.ts";
import Empty from "../../ui/Empty.svelte";
import Loaded from "../../ui/Loaded.svelte";
import Pager from "../../ui/lists/Pager.svelte";
import { hrefWith } from "../address.ts";
import { type List, PAGE_SIZE, pageNumber } from "../live.svelte.ts";

interface Props {
  list: List<Item>;
  empty: { title: string; text?: string };
  children: Snippet<[Item[]]>;
}

const { list, empty, children: rows }: Props = $props();
const page = $derived(pageNumber());
const total = $derived(list.value?.total ?? 0);
const last = $derived(Math.max(1, Math.ceil(total / PAGE_SIZE)));
let pager: HTMLElement | undefined = $state();

const addressOf = (number: number): string => hrefWith({ page: number > 1 ? number : undefined });

function turn(offset: number): void {
  pager?.closest(".card")?.scrollIntoView();
  router.go(addressOf(offset / PAGE_SIZE + 1));
}

// The list has shrunk, or the address is an old one.
$effect(() => {
  if (list.value && !list.loading && page > last) router.replace(addressOf(last));
});
</script>

<Loaded load={list}>
  {#snippet children({ items })}
    {#if total === 0}
      <Empty {...empty} />
    {:else}
      {@render rows(items)}
    {/if}
    {#if last > 1}
      <div class="pager" bind:this={pager}>
        <Pager offset={(page - 1) * PAGE_SIZE} limit={PAGE_SIZE} {total} onturn={turn} />
      </div>
    {/if}
  {/snippet}
</Loaded>

<style>
.pager {
  padding: var(--space-2) var(--space-4);
  border-top: var(--border);
}
</style>
