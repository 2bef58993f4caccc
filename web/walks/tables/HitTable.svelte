<script lang="ts">
import type { Dataset } from "../../../worker/model/walk/dataset.ts";
import type { Hit } from "../../../worker/model/walk/hit.ts";
import { routeOf, type WalkAddress } from "../address.ts";
import { Paged } from "../paged.svelte.ts";
import { HIT_COLUMNS } from "./columns.ts";
import HitDialog from "./HitDialog.svelte";
import PagedTable from "./PagedTable.svelte";

const { address, walk }: { address: WalkAddress; walk: Dataset } = $props();
let sort = $state("-dur");
let hit: Hit | undefined = $state.raw();
const list = new Paged<Hit>(() => routeOf(address, "hits", { sort }));
</script>

<PagedTable
  label="Hits"
  {list}
  columns={HIT_COLUMNS}
  {sort}
  onsort={(next) => (sort = next)}
  onselect={(row) => (hit = row)}
/>
{#if hit}
  <HitDialog {hit} {walk} onclose={() => (hit = undefined)} />
{/if}
