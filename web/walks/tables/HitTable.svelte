<script lang="ts">
import type { Hit, StoredWalk } from "../../../worker/model/walk/schema.ts";
import ListView from "../../ui/lists/ListView.svelte";
import Table from "../../ui/lists/Table.svelte";
import { type WalkAddress, walkRoute } from "../address.ts";
import { HIT_COLUMNS } from "./columns.ts";
import HitDialog from "./HitDialog.svelte";
import { loadRows, NO_HITS } from "./rows.ts";

const { address, walk }: { address: WalkAddress; walk: StoredWalk } = $props();
let sort = $state("-dur");
let hit: Hit | undefined = $state.raw();
const list = loadRows<Hit>(() => walkRoute(address, "hits", { sort }));
</script>

<ListView {list} empty={NO_HITS}>
  <Table
    label="Hits"
    virtual
    columns={HIT_COLUMNS}
    rows={list}
    {sort}
    onsort={(next) => (sort = next)}
    onselect={(row) => (hit = row)}
  />
</ListView>
{#if hit}
  <HitDialog {hit} {walk} onclose={() => (hit = undefined)} />
{/if}
