<!-- @component The selected sites, one by one or in groups. -->
<script lang="ts">
import { hrefWith, parameter } from "../../services/router.svelte.ts";
import { sortQuery } from "../../ui/lists/columns.ts";
import Tabs from "../../ui/Tabs.svelte";
import { presentSort, RANKINGS, selection } from "../address.ts";
import Choice from "../controls/Choice.svelte";
import CsvLink from "../controls/CsvLink.svelte";
import SelectionActions from "./SelectionActions.svelte";
import SiteTable from "./SiteTable.svelte";
import SliceTable from "./SliceTable.svelte";

const GROUPINGS = ["owner", "tag", "locale", "profile", "reach"];

const { sites }: { sites: number } = $props();
const by = $derived(parameter("by"));
const tabs = $derived(
  RANKINGS.map(({ label, sort }) => ({
    label,
    href: hrefWith({ sort, by: undefined }),
    current: !by && sort === presentSort(),
  })),
);
</script>

<section class="card" aria-label="Sites">
  <header>
    <div class="grow"><Tabs label="Order" {tabs} /></div>
    <Choice name="by" label="Group" any="Each site" choices={GROUPINGS.map((each) => [each, `By ${each}`])} />
    {#if sites > 0}
      <SelectionActions {sites} />
    {/if}
    {#if by}
      <CsvLink route="/slices" query={{ ...selection(), by, format: "csv" }} />
    {:else}
      <CsvLink route="/export" query={{ ...selection(), ...sortQuery(presentSort()) }} />
    {/if}
  </header>
  {#if by}
    <SliceTable {by} />
  {:else}
    <SiteTable />
  {/if}
</section>
