<!-- @component What can be done to all the selected sites at once. -->
<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import { counted } from "../../../worker/model/text.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import Icon from "../../ui/icons/Icon.svelte";
import { send, showToast } from "../actions.svelte.ts";
import { selection } from "../address.ts";
import AuditDialog from "../audits/AuditDialog.svelte";

const { sites }: { sites: number } = $props();
let dialog: "audit" | "scan" | undefined = $state();

const onclose = (): void => (dialog = undefined);

async function submit(): Promise<Problem | undefined> {
  const { value, problem } = await send<{ count: number }>("/scans", { json: selection() });
  if (value) showToast(`Queued ${counted(value.count, "scan")}.`);
  return problem;
}
</script>

<button type="button" onclick={() => (dialog = "scan")}>
  <Icon name="refresh" /> <span class="wide-only">Scan these</span>
</button>
<button type="button" onclick={() => (dialog = "audit")}>
  <Icon name="search" /> <span class="wide-only">Audit these</span>
</button>
{#if dialog === "audit"}
  <AuditDialog sites={selection()} {onclose} />
{:else if dialog === "scan"}
  <FormDialog title="Scan {counted(sites, "site")}?" verb="Scan" {submit} {onclose}>
    <p>They join the queue, and take turns with the scans that are there.</p>
  </FormDialog>
{/if}
