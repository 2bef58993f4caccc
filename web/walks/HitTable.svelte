<script lang="ts">
import type { Hit, StoredWalk } from "../../worker/model/walk/schema.ts";
import { openDialog } from "../ui/dialogs/open.ts";
import ListTable from "../ui/lists/ListTable.svelte";
import { type WalkAddress, walkRoute } from "./address.ts";
import { HIT_COLUMNS } from "./columns.ts";
import HitDialog from "./HitDialog.svelte";
import { loadRows, NO_HITS } from "./rows.ts";

const { address, walk }: { address: WalkAddress; walk: StoredWalk } = $props();
let sort = $state("-dur");

const list = loadRows<Hit>(() => walkRoute(address, "hits", { sort }));
</script>

<ListTable
  {list}
  empty={NO_HITS}
  label="Hits"
  columns={HIT_COLUMNS}
  bind:sort
  onselect={(hit) => openDialog(HitDialog, { hit, walk })}
/>
