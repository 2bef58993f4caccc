<!-- @component A paged list in each of its states: loading, failed, empty, or its children and a pager. -->
<script lang="ts" generics="Item">
import type { ComponentProps, Snippet } from "svelte";
import type { PagedList } from "../../services/paged-list.svelte.ts";
import Empty from "../Empty.svelte";
import Loaded from "../Loaded.svelte";
import Pager from "./Pager.svelte";

interface Props {
  list: PagedList<Item>;
  empty: ComponentProps<typeof Empty>;
  children: Snippet;
}

const { list, empty, children }: Props = $props();
</script>

<Loaded load={list.load}>
  {#if list.total === 0}
    <Empty {...empty} />
  {:else}
    {@render children()}
  {/if}
  {#if list.paging !== "scroll"}
    <Pager {list} />
  {/if}
</Loaded>
