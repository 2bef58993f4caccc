<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import { counted } from "../../../worker/model/text.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import Checkbox from "../../ui/forms/Checkbox.svelte";
import FileField from "../../ui/forms/FileField.svelte";
import { sendEdit, showToast } from "../requests.svelte.ts";

const { onclose }: { onclose: () => void } = $props();
let file: File | undefined = $state.raw();
let agreed = $state(false);

function submit(_: FormData, signal: AbortSignal): Promise<Problem | undefined> {
  return sendEdit<{ sites: number; scans: number }>(
    "/restore?replace=true",
    { body: file, signal },
    (value) => showToast(`Restored ${counted(value.sites, "site")} and ${counted(value.scans, "scan")}.`),
  );
}
</script>

<FormDialog
  title="Restore a backup"
  verb="Restore"
  disabled={!file || !agreed}
  cancellable
  {submit}
  {onclose}
>
  <p class="quiet">A backup is restored whole. One that is damaged changes nothing.</p>
  <FileField bind:file accept=".gz" hint="A file ending in .ndjson.gz" />
  <Checkbox label="Replace all that the dashboard holds now" bind:checked={agreed} />
</FormDialog>
