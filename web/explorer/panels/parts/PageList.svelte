<script lang="ts">
import LongList from "../../../ui/lists/LongList.svelte";
import PageButton from "./PageButton.svelte";

const { ids }: { ids: Iterable<number> } = $props();
</script>

<div>
  <LongList items={[...ids]}>
    {#snippet row(id)}
      <PageButton {id} />
    {/snippet}
  </LongList>
</div>
