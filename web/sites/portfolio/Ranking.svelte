<!-- @component The selected sites, one by one or in groups, and what can be done to all of them at once. -->
<script lang="ts">
import { counted } from "../../../worker/model/text.ts";
import { hrefWith, parameter, router } from "../../services/router.svelte.ts";
import { session } from "../../services/session.svelte.ts";
import { askFirst } from "../../ui/dialogs/ask-first.ts";
import { openDialog } from "../../ui/dialogs/open.ts";
import ToolButton from "../../ui/icons/ToolButton.svelte";
import { sortQuery } from "../../ui/lists/columns.ts";
import Tabs from "../../ui/Tabs.svelte";
import { presentSort, RANKINGS, selection, withoutSelection } from "../address.ts";
import Choice from "../controls/Choice.svelte";
import CsvLink from "../controls/CsvLink.svelte";
import { sendEdit, showToast } from "../requests.svelte.ts";
import SearchDialog from "../searches/SearchDialog.svelte";
import { describeSelection } from "../words.ts";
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

function scan(): void {
  const json = selection();
  askFirst({
    title: `Scan ${counted(sites, "site")}?`,
    text: ["They join the queue, and take turns with the scans that are there."],
    verb: "Scan",
    submit: () =>
      sendEdit<{ count: number }>("/scans", { json }, ({ count }) =>
        showToast(`Queued ${counted(count, "scan")}.`),
      ),
  });
}

const search = (): void => openDialog(SearchDialog, { sites: selection() });

function remove(): void {
  const json = { ...selection(), count: sites };
  askFirst({
    title: `Delete ${counted(sites, "site")}?`,
    text: [
      `${describeSelection(selection())}.`,
      "Their grades, findings and history go with them, for good.",
    ],
    verb: "Delete",
    decline: "Keep them",
    submit: () =>
      sendEdit<{ count: number }>("/delete", { json }, ({ count }) => {
        showToast(`Deleted ${counted(count, "site")}.`);
        router.replace(withoutSelection());
      }),
  });
}
</script>

<section class="card" aria-label="Sites">
  <header>
    <div class="grow"><Tabs label="Order" {tabs} /></div>
    <Choice name="by" label="Group" any="Each site" choices={GROUPINGS.map((each) => [each, `By ${each}`])} />
    {#if sites > 0 && session.owner}
      {#if !parameter("archived")}
        <ToolButton icon="refresh" label="Scan these" framed onclick={scan} />
        <ToolButton icon="search" label="Search these" framed onclick={search} />
      {/if}
      <ToolButton icon="trash" label="Delete these" framed onclick={remove} />
    {/if}
    {#if by}
      <CsvLink route="/slices" query={{ ...selection(), by, format: "csv", scores: "normalised" }} />
    {:else}
      <CsvLink
        route="/export"
        query={{ ...selection(), ...sortQuery(presentSort()), scores: "normalised" }}
      />
    {/if}
  </header>
  {#if by}
    <SliceTable {by} />
  {:else}
    <SiteTable />
  {/if}
</section>
