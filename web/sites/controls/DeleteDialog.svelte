<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import { router } from "../../services/router.svelte.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import { sendEdit, showToast } from "../requests.svelte.ts";

interface Props {
  name: string;
  route: string;
  /** A sentence on what is deleted along with it. */
  loss: string;
  /** The screen to show afterwards. */
  back: string;
  onclose: () => void;
}

const { name, route, loss, back, onclose }: Props = $props();

function submit(): Promise<Problem | undefined> {
  return sendEdit(route, { method: "DELETE" }, () => {
    showToast(`Deleted ${name}.`);
    router.replace(back);
  });
}
</script>

<FormDialog title="Delete {name}?" verb="Delete" decline="Keep it" {submit} {onclose}>
  <p>{loss}</p>
</FormDialog>
