<!-- @component A part of a panel that holds one list, with its length. An empty list shows nothing. -->
<script lang="ts" generics="Item">
import type { Snippet } from "svelte";
import { formatCount } from "../../../ui/format.ts";
import LongList from "../../../ui/lists/LongList.svelte";
import Part from "./Part.svelte";

const { title, ...list }: { title: string; items: Item[]; first?: number; row: Snippet<[Item]> } = $props();
</script>

{#if list.items.length > 0}
  <Part {title} note={formatCount(list.items.length)}>
    <div><LongList {...list} /></div>
  </Part>
{/if}
