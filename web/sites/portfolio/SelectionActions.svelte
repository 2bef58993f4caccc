<!-- @component What can be done to all the selected sites at once. -->
<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import { counted } from "../../../worker/model/text.ts";
import { parameter, router } from "../../services/router.svelte.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import ToolButton from "../../ui/icons/ToolButton.svelte";
import { selection, withoutSelection } from "../address.ts";
import { sendEdit, showToast } from "../requests.svelte.ts";
import SearchDialog from "../searches/SearchDialog.svelte";
import { describeSelection } from "../words.ts";

const { sites }: { sites: number } = $props();
let dialog: "audit" | "scan" | "delete" | undefined = $state();

const onclose = (): void => (dialog = undefined);

function scan(): Promise<Problem | undefined> {
  return sendEdit<{ count: number }>("/scans", { json: selection() }, (value) =>
    showToast(`Queued ${counted(value.count, "scan")}.`),
  );
}

function remove(): Promise<Problem | undefined> {
  return sendEdit<{ count: number }>("/delete", { json: { ...selection(), count: sites } }, (value) => {
    showToast(`Deleted ${counted(value.count, "site")}.`);
    router.replace(withoutSelection());
  });
}
</script>

{#if !parameter("archived")}
  <ToolButton icon="refresh" label="Scan these" framed onclick={() => (dialog = "scan")} />
  <ToolButton icon="search" label="Search these" framed onclick={() => (dialog = "audit")} />
{/if}
<ToolButton icon="trash" label="Delete these" framed onclick={() => (dialog = "delete")} />
{#if dialog === "audit"}
  <SearchDialog sites={selection()} {onclose} />
{:else if dialog === "scan"}
  <FormDialog title="Scan {counted(sites, "site")}?" verb="Scan" submit={scan} {onclose}>
    <p>They join the queue, and take turns with the scans that are there.</p>
  </FormDialog>
{:else if dialog === "delete"}
  <FormDialog
    title="Delete {counted(sites, "site")}?"
    verb="Delete"
    decline="Keep them"
    submit={remove}
    {onclose}
  >
    <p>{describeSelection(selection())}.</p>
    <p>Their grades, findings and history go with them, for good.</p>
  </FormDialog>
{/if}
