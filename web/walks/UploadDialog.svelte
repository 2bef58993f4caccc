<script lang="ts">
import type { StoredWalk } from "../../worker/model/walk/schema.ts";
import { LARGEST_UPLOAD_MEGABYTES } from "../../worker/model/walk/upload.ts";
import { send } from "../services/api.ts";
import FormDialog from "../ui/dialogs/FormDialog.svelte";
import { ADDRESS_INPUT } from "../ui/forms/address-input.ts";
import FileField from "../ui/forms/FileField.svelte";
import InputField from "../ui/forms/InputField.svelte";
import SelectField from "../ui/forms/SelectField.svelte";
import { readAddress, showWalk } from "./address.ts";

const DATE_ORDERS = { dmy: "Day first (dmy)", mdy: "Month first (mdy)" };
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
  const problem = await send<StoredWalk>(route, { body: file }, ({ id }) => showWalk(readAddress(id)));
  if (problem?.detail.includes("dateOrder")) ambiguous = file;
  return problem && { detail: `Nothing was imported. ${problem.detail}` };
}
</script>

<FormDialog title="Upload a log" verb="Import" disabled={!file} {submit} {onclose}>
  <FileField bind:file accept="" hint="As it was written, or from a spreadsheet" />
  <InputField label="Name" maxlength={100} placeholder={stem} bind:value={about.name} />
  <InputField label="Host (optional)" {...ADDRESS_INPUT} bind:value={about.host} />
  <InputField label="Description (optional)" maxlength={2000} bind:value={about.description} />
  {#if about.dateOrder || (file && file === ambiguous)}
    <SelectField label="Date order" required choices={DATE_ORDERS} bind:value={about.dateOrder} />
  {/if}
</FormDialog>
