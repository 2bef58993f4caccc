<!-- @component Saves a view, or renames or deletes one that is saved. -->
<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import type { SavedView, WalkView } from "../../../worker/model/walk/view.ts";
import { api, send } from "../../services/api.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import InputField from "../../ui/forms/InputField.svelte";
import type { NamedView } from "./views.ts";

interface Props {
  view: WalkView;
  saved: NamedView | undefined;
  onchange: () => void;
  onclose: () => void;
}

const { view, saved, onchange, onclose }: Props = $props();
let name = $derived(saved?.name ?? "");

async function submit(): Promise<Problem | undefined> {
  const { where, groupBy, sort } = view;
  const { value, problem } = await api<SavedView>("/api/walks/views", {
    json: { name, where, groupBy, sort },
  });
  if (problem) return problem;
  // Saving under another name made a second view, so the first is deleted.
  if (saved && saved.id !== value.id) return remove();
  onchange();
}

const remove = (): Promise<Problem | undefined> =>
  send(`/api/walks/views/${saved?.id}`, { method: "DELETE" }, onchange);
</script>

<FormDialog
  title={saved ? "Edit this view" : "Save this view"}
  verb="Save"
  alternative={saved && { label: "Delete the view", run: remove }}
  {submit}
  {onclose}
>
  <InputField label="Name" required maxlength={100} bind:value={name} />
  <p class="quiet">It is offered for every walk, and replaces any saved view of the same name.</p>
</FormDialog>
