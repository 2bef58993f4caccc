<script lang="ts">
import { LARGEST_UPLOAD_MEGABYTES } from "../../worker/model/walk/upload.ts";
import { send, sendDelete } from "../services/api.ts";
import FormDialog from "../ui/dialogs/FormDialog.svelte";
import { showProblem } from "../ui/dialogs/open.ts";
import { ADDRESS_INPUT } from "../ui/forms/address-input.ts";
import FileField from "../ui/forms/FileField.svelte";
import InputField from "../ui/forms/InputField.svelte";
import SelectField from "../ui/forms/SelectField.svelte";
import { readAddress, showWalk } from "./address.ts";

const DATE_ORDERS = { dmy: "Day first (dmy)", mdy: "Month first (mdy)" };
const TOO_LARGE = `A log can be up to ${LARGEST_UPLOAD_MEGABYTES} MB. The command sitelume report reads larger ones.`;

interface Props {
  dropped?: File;
  /** Called once the server has been told to discard a cancelled upload. */
  oncancelled: () => void;
  onclose: () => void;
}

const { dropped, oncancelled, onclose }: Props = $props();
let file = $derived(dropped);
const about = $state({ name: "", host: "", description: "", dateOrder: "" });
const stem = $derived(file?.name.replace(/(?<=.)\.\w+$/, "").slice(0, 100) ?? "");
/** The last file that was refused because its dates could have either the day or the month first. */
let ambiguous: File | undefined = $state.raw();

/** Browsers offer `crypto.randomUUID` only over HTTPS and on localhost. */
function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function discard(id: string): Promise<void> {
  const problem = await sendDelete(`/api/walks/${id}`, oncancelled);
  if (!problem) return;
  const detail = `${problem.detail} If the log appears in the list, delete it there.`;
  showProblem({ title: "The upload may not have been cancelled", detail });
}

async function submit(_: FormData, signal: AbortSignal): Promise<{ detail: string } | undefined> {
  if (file && file.size > LARGEST_UPLOAD_MEGABYTES * 1e6) return { detail: TOO_LARGE };
  const id = randomId();
  const given = Object.entries({ ...about, id, name: about.name.trim() || stem }).filter(
    ([, value]) => value,
  );
  const route = `/api/walks?${new URLSearchParams(given)}`;
  const problem = await send(route, { body: file, signal }, () => showWalk(readAddress(id)));
  // Aborting is not enough, since the whole log may have reached the server already.
  if (signal.aborted) await discard(id);
  if (!problem) return undefined;
  if (problem.code === "ambiguous-date") ambiguous = file;
  const advice = problem.code === "ambiguous-date" ? " Choose a “Date order”." : "";
  return { detail: `Nothing was imported. ${problem.detail}${advice}` };
}
</script>

<FormDialog title="Upload a log" verb="Import" disabled={!file} cancellable {submit} {onclose}>
  <FileField bind:file accept="" hint="As it was written, or from a spreadsheet" />
  <InputField label="Name" maxlength={100} placeholder={stem} bind:value={about.name} />
  <InputField
    label="Host (optional)"
    {...ADDRESS_INPUT}
    placeholder="https://example.com"
    bind:value={about.host}
  />
  <InputField label="Description (optional)" maxlength={2000} bind:value={about.description} />
  {#if about.dateOrder || (file && file === ambiguous)}
    <SelectField label="Date order" required choices={DATE_ORDERS} bind:value={about.dateOrder} />
  {/if}
</FormDialog>
