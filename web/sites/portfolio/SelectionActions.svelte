<!-- @component What can be done to all the selected sites at once. -->
<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import { counted } from "../../../worker/model/text.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import ToolButton from "../../ui/icons/ToolButton.svelte";
import { sendEdit, showToast } from "../actions.svelte.ts";
import { selection } from "../address.ts";
import AuditDialog from "../audits/AuditDialog.svelte";

const { sites }: { sites: number } = $props();
let dialog: "audit" | "scan" | undefined = $state();

const onclose = (): void => (dialog = undefined);

function submit(): Promise<Problem | undefined> {
  return sendEdit<{ count: number }>("/scans", { json: selection() }, (value) =>
    showToast(`Queued ${counted(value.count, "scan")}.`),
  );
}
</script>

<ToolButton icon="refresh" label="Scan these" framed onclick={() => (dialog = "scan")} />
<ToolButton icon="search" label="Audit these" framed onclick={() => (dialog = "audit")} />
{#if dialog === "audit"}
  <AuditDialog sites={selection()} {onclose} />
{:else if dialog === "scan"}
  <FormDialog title="Scan {counted(sites, "site")}?" verb="Scan" {submit} {onclose}>
    <p>They join the queue, and take turns with the scans that are there.</p>
  </FormDialog>
{/if}
