<script lang="ts">
import type { Problem } from "../../worker/model/problem.ts";
import { type Dataset, LARGEST_UPLOAD_MEGABYTES } from "../../worker/model/walk/dataset.ts";
import { api } from "../app/api.ts";
import { router } from "../app/router.svelte.ts";
import Dialog from "../ui/Dialog.svelte";
import FileButton from "../ui/FileButton.svelte";
import { formatBytes } from "../ui/format.ts";
import Icon from "../ui/Icon.svelte";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import { hrefOf, lookAt } from "./address.ts";

const TOO_LARGE = {
  title: "Too large",
  detail: `A log can be up to ${LARGEST_UPLOAD_MEGABYTES} MB. The command sitelume report reads larger ones.`,
};

const { dropped, onclose }: { dropped?: File; onclose: () => void } = $props();
let file = $derived(dropped);
const about = $state({ name: "", host: "", description: "", dateOrder: "" });
const stem = $derived(file?.name.replace(/(?<=.)\.\w+$/, "").slice(0, 100) ?? "");
let problem: Pick<Problem, "title" | "detail"> | undefined = $state.raw();
let sending = $state(false);

function choose(chosen: File): void {
  file = chosen;
  problem = undefined;
}

async function upload(event: SubmitEvent): Promise<void> {
  event.preventDefault();
  problem = file && file.size > LARGEST_UPLOAD_MEGABYTES * 1e6 ? TOO_LARGE : undefined;
  if (!file || problem) return;
  const given = Object.entries({ ...about, name: about.name.trim() || stem }).filter(([, value]) => value);
  sending = true;
  const answer = await api<Dataset>(`/api/walks?${new URLSearchParams(given)}`, {
    method: "POST",
    body: file,
  });
  sending = false;
  problem = answer.problem && { title: "Nothing was imported", detail: answer.problem.detail };
  if (answer.value) router.go(hrefOf(lookAt(answer.value.id)));
}
</script>

<Dialog title="Upload a log" {onclose}>
  <form class="stack" onsubmit={upload}>
    <div class="row">
      <FileButton accept="" onfile={choose}><Icon name="file" /> Choose a log</FileButton>
      <span class="quiet breakable">
        {file ? `${file.name}, ${formatBytes(file.size)}` : "As it was written, or from a spreadsheet"}
      </span>
    </div>
    <label class="field">Name <input maxlength="100" placeholder={stem} bind:value={about.name}></label>
    <label class="field">
      Host (optional)
      <input inputmode="url" autocapitalize="off" placeholder="example.com" bind:value={about.host}>
    </label>
    <label class="field"
      >Description (optional) <input maxlength="2000" bind:value={about.description}></label
    >
    {#if about.dateOrder || problem?.detail.includes("dateOrder")}
      <label class="field">
        Date order
        <select required bind:value={about.dateOrder}>
          <option value="dmy">Day first (dmy)</option>
          <option value="mdy">Month first (mdy)</option>
        </select>
      </label>
    {/if}
    {#if problem}
      <ProblemNotice {problem} />
    {/if}
    <div>
      <button type="submit" class="primary" disabled={!file || sending}>
        {sending ? "Importing…" : "Import"}
      </button>
    </div>
  </form>
</Dialog>
