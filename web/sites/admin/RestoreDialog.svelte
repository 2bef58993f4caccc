<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import { plural } from "../../ui/format.ts";
import FileField from "../../ui/forms/FileField.svelte";
import { say, send } from "../actions.svelte.ts";

const { onclose }: { onclose: () => void } = $props();
let file: File | undefined = $state.raw();
let agreed = $state(false);

async function submit(): Promise<Problem | undefined> {
  const { value, problem } = await send<{ sites: number; scans: number }>("/restore?replace=true", {
    body: file,
  });
  if (value) say(`Restored ${plural(value.sites, "site")} and ${plural(value.scans, "scan")}.`);
  return problem;
}
</script>

<FormDialog title="Restore a backup" verb="Restore" disabled={!file || !agreed} {submit} {onclose}>
  <p class="quiet">A backup is restored whole. One that is damaged changes nothing.</p>
  <FileField bind:file accept=".gz" hint="A file ending in .ndjson.gz" />
  <label class="row"
    ><input type="checkbox" bind:checked={agreed}> Replace all that the dashboard holds now</label
  >
</FormDialog>
