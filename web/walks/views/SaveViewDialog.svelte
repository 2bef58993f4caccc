<!-- @component Saves a view, or renames or deletes one that is saved. -->
<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import type { SavedView, WalkView } from "../../../worker/model/walk/dataset.ts";
import { api } from "../../services/api.ts";
import Dialog from "../../ui/dialogs/Dialog.svelte";
import ProblemNotice from "../../ui/ProblemNotice.svelte";
import type { NamedView } from "./views.ts";

interface Props {
  view: WalkView;
  saved: NamedView | undefined;
  onchange: () => void;
  onclose: () => void;
}

const { view, saved, onchange, onclose }: Props = $props();
let name = $derived(saved?.name ?? "");
let problem: Problem | undefined = $state.raw();

async function save(event: SubmitEvent): Promise<void> {
  event.preventDefault();
  const { where, groupBy, sort } = view;
  const answer = await api<SavedView>("/api/walks/views", { json: { name, where, groupBy, sort } });
  const isRenamed = answer.value && saved?.id && saved.id !== answer.value.id;
  if (isRenamed) await remove();
  else finish(answer.problem);
}

async function remove(): Promise<void> {
  finish((await api(`/api/walks/views/${saved?.id}`, { method: "DELETE" })).problem);
}

function finish(fault: Problem | undefined): void {
  problem = fault;
  if (fault) return;
  onchange();
  onclose();
}
</script>

<Dialog title={saved ? "Edit this view" : "Save this view"} {onclose}>
  <form class="stack" onsubmit={save}>
    <label class="field">Name <input required maxlength="100" bind:value={name}></label>
    <p class="quiet">It is offered for every walk, and replaces any saved view of the same name.</p>
    {#if problem}
      <ProblemNotice {problem} />
    {/if}
    <div class="row">
      <button type="submit" class="primary">Save</button>
      {#if saved}
        <button type="button" onclick={remove}>Delete the view</button>
      {/if}
    </div>
  </form>
</Dialog>
