<script lang="ts">
import { type Dataset, LARGEST_UPLOAD_MEGABYTES } from "../../worker/model/walk/dataset.ts";
import { api } from "../services/api.ts";
import { router } from "../services/router.svelte.ts";
import FormDialog from "../ui/dialogs/FormDialog.svelte";
import FileField from "../ui/forms/FileField.svelte";
import { hrefOf, readAddress } from "./address.ts";

const TOO_LARGE = `A log can be up to ${LARGEST_UPLOAD_MEGABYTES} MB. The command sitelume report reads larger ones.`;

const { dropped, onclose }: { dropped?: File; onclose: () => void } = $props();
let file = $derived(dropped);
const about = $state({ name: "", host: "", description: "", dateOrder: "" });
const stem = $derived(file?.name.replace(/(?<=.)\.\w+$/, "").slice(0, 100) ?? "");
/** The last file that was refused because its dates could have either the day or the month first. */
let ambiguous: File | undefined = $state.raw();

async function submit(): Promise<{ detail: string } | undefined> {
  if (file && file.size > LARGEST_UPLOAD_MEGABYTES * 1e6) return { detail: TOO_LARGE };
  const given = Object.entries({ ...about, name: about.name.trim() || stem }).filter(([, value]) => value);
  const route = `/api/walks?${new URLSearchParams(given)}`;
  const { value, problem } = await api<Dataset>(route, { method: "POST", body: file });
  if (problem?.detail.includes("dateOrder")) ambiguous = file;
  if (value) router.go(hrefOf(readAddress(value.id)));
  return problem && { detail: `Nothing was imported. ${problem.detail}` };
}
</script>

<FormDialog title="Upload a log" verb="Import" disabled={!file} {submit} {onclose}>
  <FileField bind:file accept="" hint="As it was written, or from a spreadsheet" />
  <label class="field">Name <input maxlength="100" placeholder={stem} bind:value={about.name}></label>
  <label class="field">
    Host (optional)
    <input inputmode="url" autocapitalize="off" placeholder="example.com" bind:value={about.host}>
  </label>
  <label class="field">Description (optional) <input maxlength="2000" bind:value={about.description}></label>
  {#if about.dateOrder || (file && file === ambiguous)}
    <label class="field">
      Date order
      <select required bind:value={about.dateOrder}>
        <option value="dmy">Day first (dmy)</option>
        <option value="mdy">Month first (mdy)</option>
      </select>
    </label>
  {/if}
</FormDialog>
