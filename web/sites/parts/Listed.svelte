<!-- @component One page of a list, with the way to the others. -->
<script lang="ts" generics="Item">
import type { Snippet } from "svelte";
import { router } from "../../app/router.svelte.ts";
import { formatCount } from "../../ui/format.ts";
import { changed } from "../address.ts";
import { type List, PAGE_SIZE, pageNumber } from "../live.svelte.ts";
import Empty from "./Empty.svelte";
import Loaded from "./Loaded.svelte";

interface Props {
  list: List<Item>;
  empty: { title: string; text?: string };
  children: Snippet<[Item[]]>;
}

const { list, empty, children: rows }: Props = $props();
const page = $derived(pageNumber());
const total = $derived(list.value?.total ?? 0);
const last = $derived(Math.max(1, Math.ceil(total / PAGE_SIZE)));
const addressOf = (number: number): string => changed({ page: number > 1 ? number : undefined });

function turn(event: MouseEvent & { currentTarget: HTMLElement }, number: number): void {
  event.currentTarget.closest(".card")?.scrollIntoView();
  router.go(addressOf(number));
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
      <div class="row pager">
        <span class="quiet grow">
          {formatCount((page - 1) * PAGE_SIZE + 1)}–{formatCount(Math.min(page * PAGE_SIZE, total))} of
          {formatCount(total)}
        </span>
        <button type="button" disabled={page <= 1} onclick={(event) => turn(event, page - 1)}>
          Previous
        </button>
        <button type="button" disabled={page >= last} onclick={(event) => turn(event, page + 1)}>Next</button>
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
