<!-- @component Saves a view, or renames or deletes one that is saved. -->
<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import type { WalkView } from "../../../worker/model/walk/view.ts";
import { send, sendDelete } from "../../services/api.ts";
import { withQuery } from "../../services/router.svelte.ts";
import { askFirst } from "../../ui/dialogs/ask-first.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import InputField from "../../ui/forms/InputField.svelte";
import { builtInNamed, type NamedView, partsOf } from "./views.ts";

interface Props {
  view: WalkView;
  saved: NamedView | undefined;
  onchange: () => void;
  onclose: () => void;
}

const { view, saved, onchange, onclose }: Props = $props();
let name = $derived(saved?.name ?? "");
/** The last name that was refused because another view has it. */
let taken: string | undefined = $state();

async function save(replace: boolean): Promise<Pick<Problem, "detail"> | undefined> {
  const builtIn = builtInNamed(name);
  if (builtIn) return { detail: `“${builtIn.name}” is a built-in view. Choose another name.` };
  const json = { name, ...partsOf(view) };
  const route = withQuery("/api/walks/views", { replace: String(replace), renames: saved?.id });
  const problem = await send(route, { json }, onchange);
  if (problem?.status === 409) taken = json.name;
  return problem;
}

function remove({ id, name }: NamedView): undefined {
  askFirst({
    title: "Delete this view?",
    text: [`“${name}” will no longer be offered for any walk.`],
    verb: "Delete it",
    decline: "Keep it",
    submit: () => sendDelete(`/api/walks/views/${id}`, onchange),
  });
}

// Replacing has a button of its own, so that a second click on Save, or a second Enter, loses nothing.
const alternative = $derived(
  name === taken
    ? { label: "Replace it", run: () => save(true) }
    : saved && { label: "Delete the view", run: () => remove(saved) },
);
</script>

<FormDialog
  title={saved ? "Edit this view" : "Save this view"}
  verb="Save"
  {alternative}
  submit={() => save(false)}
  {onclose}
>
  <InputField label="Name" required maxlength={100} bind:value={name} />
  <p class="quiet">It is offered for every walk.</p>
</FormDialog>
