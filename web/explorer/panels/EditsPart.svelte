<!-- @component The pages on which one field changed. An edit that many of them share is folded into one row. -->
<script lang="ts">
import type { DescribedEdit, FieldEdits } from "../../../worker/model/changes/edit-groups.ts";
import { counted } from "../../../worker/model/text.ts";
import { formatCount } from "../../ui/format.ts";
import LongList from "../../ui/lists/LongList.svelte";
import Disclosure from "./parts/Disclosure.svelte";
import PageButton from "./parts/PageButton.svelte";
import Part from "./parts/Part.svelte";

const { label, count, single, shared }: FieldEdits = $props();
</script>

{#snippet row({ page, change }: DescribedEdit)}
  <PageButton id={page.id} />
  <p class="small quiet breakable">{change}</p>
{/snippet}

<Part title="Pages {label}" note={formatCount(count)}>
  <div>
    <LongList items={single} first={5} {row} />
    {#each shared as { change, edits } (change)}
      <Disclosure label={change} note={counted(edits.length, "page")}>
        <LongList items={edits} first={5} {row} />
      </Disclosure>
    {/each}
  </div>
</Part>

<style>
p {
  margin-bottom: var(--space-2);
}
</style>
