<script lang="ts">
import type { Pasted } from "../../../worker/model/catalogue/site.ts";
import type { Problem } from "../../../worker/model/problem.ts";
import { counted } from "../../../worker/model/text.ts";
import { withQuery } from "../../services/router.svelte.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import { formatCount } from "../../ui/format.ts";
import FileField from "../../ui/forms/FileField.svelte";
import TextField from "../../ui/forms/TextField.svelte";
import { sendEdit, showToast } from "../requests.svelte.ts";
import SettingsFields from "./SettingsFields.svelte";
import { DEFAULT_SETTINGS } from "./site-form.ts";

/** A text area takes seconds to lay out a list of 100,000 rows, so a long one is held as a file. */
const LONGEST_SHOWN = 100_000;
const LINES_NAMED = 5;
const HINT = "One a line, or cells from a spreadsheet";

const { onclose }: { onclose: () => void } = $props();
let text = $state("");
let file: File | undefined = $state.raw();
let by = $state("host");
let settings = $state({ ...DEFAULT_SETTINGS });

function onpaste(event: ClipboardEvent): void {
  const pasted = event.clipboardData?.getData("text") ?? "";
  if (pasted.length <= LONGEST_SHOWN) return;
  event.preventDefault();
  file = new File([text, text && "\n", pasted], "The pasted list");
}

function describePaste({ urls, created, known, skipped, skippedLines }: Pasted): string {
  const lines = skippedLines.slice(0, LINES_NAMED).join(", ") + (skipped > LINES_NAMED ? "…" : "");
  const sentences = [
    `Added ${counted(created, "site")} from ${counted(urls, "URL")}.`,
    known > 0 && `The catalogue had ${formatCount(known)} already.`,
    skipped > 0 && `Skipped ${counted(skipped, "row")} without an address (line ${lines}).`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function submit(_: FormData, signal: AbortSignal): Promise<Problem | undefined> {
  return sendEdit<Pasted>(withQuery("/paste", { by, ...settings }), { body: file ?? text, signal }, (value) =>
    showToast(describePaste(value)),
  );
}
</script>

<FormDialog
  title="Paste a list"
  verb="Add sites"
  disabled={!file && !text.trim()}
  cancellable
  {submit}
  {onclose}
>
  {#if !file}
    <TextField label="URLs" rows={7} placeholder={HINT} {onpaste} bind:value={text} />
  {/if}
  <FileField bind:file accept="" hint="In place of pasting" />
  <div class="row wrap" role="radiogroup" aria-label="What becomes a site">
    <label class="row grow"><input type="radio" value="host" bind:group={by}> A site for each host</label>
    <label class="row grow"><input type="radio" value="url" bind:group={by}> A site for each URL</label>
  </div>
  <SettingsFields bind:settings />
</FormDialog>
