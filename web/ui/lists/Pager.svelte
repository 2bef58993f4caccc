<!-- @component The buttons that turn a list's pages. -->
<script lang="ts" generics="Item">
import type { PagedList } from "../../services/paged-list.svelte.ts";
import { formatCount } from "../format.ts";

const { list }: { list: PagedList<Item> } = $props();
const { offset, limit, total } = $derived(list);

function turn({ currentTarget }: { currentTarget: HTMLElement }, pages: number): void {
  currentTarget.closest(".card")?.scrollIntoView();
  list.turnTo(offset + pages * limit);
}
</script>

{#if total > limit}
  <div class="row pager">
    <span class="grow quiet">
      {formatCount(offset + 1)}–{formatCount(Math.min(offset + limit, total))} of {formatCount(total)}
    </span>
    <button type="button" disabled={offset === 0} onclick={(event) => turn(event, -1)}>Previous</button>
    <button type="button" disabled={offset + limit >= total} onclick={(event) => turn(event, 1)}>Next</button>
  </div>
{/if}
