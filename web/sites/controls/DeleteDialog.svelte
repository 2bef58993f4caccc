<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import { api } from "../../services/api.ts";
import { router } from "../../services/router.svelte.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import { showToast } from "../actions.svelte.ts";
import { updates } from "../updates.svelte.ts";

interface Props {
  name: string;
  route: string;
  /** What goes with it. */
  loss: string;
  /** The screen to show afterwards. */
  back: string;
  onclose: () => void;
}

const { name, route, loss, back, onclose }: Props = $props();

async function submit(): Promise<Problem | undefined> {
  const { problem } = await api(`/api/sites${route}`, { method: "DELETE" });
  if (problem) return problem;
  showToast(`Deleted ${name}.`);
  router.replace(back);
  updates.edits++;
}
</script>

<FormDialog title="Delete {name}?" verb="Delete" decline="Keep it" {submit} {onclose}
  ><p>{loss}</p></FormDialog
>
