<!-- @component What can be done to all the selected sites at once. -->
<script lang="ts">
import { counted } from "../../../worker/model/text.ts";
import { parameter, router } from "../../services/router.svelte.ts";
import { askFirst, openDialog } from "../../ui/dialogs/open.ts";
import ToolButton from "../../ui/icons/ToolButton.svelte";
import { selection, withoutSelection } from "../address.ts";
import { sendEdit, showToast } from "../requests.svelte.ts";
import SearchDialog from "../searches/SearchDialog.svelte";
import { describeSelection } from "../words.ts";

const { sites }: { sites: number } = $props();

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

{#if !parameter("archived")}
  <ToolButton icon="refresh" label="Scan these" framed onclick={scan} />
  <ToolButton icon="search" label="Search these" framed onclick={search} />
{/if}
<ToolButton icon="trash" label="Delete these" framed onclick={remove} />
