<script lang="ts">
import LongList from "../../../ui/lists/LongList.svelte";
import PageButton from "./PageButton.svelte";

/** `byPath` is for pages that share a name. */
const { ids, byPath }: { ids: Iterable<number>; byPath?: boolean } = $props();
</script>

<div>
  <LongList items={[...ids]}>
    {#snippet row(id)}
      <PageButton {id} label={byPath ? "" : undefined} />
    {/snippet}
  </LongList>
</div>
