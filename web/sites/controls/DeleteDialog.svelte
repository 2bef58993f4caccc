<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import { api } from "../../services/api.ts";
import { router } from "../../services/router.svelte.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import { say } from "../actions.svelte.ts";
import { pulse } from "../updates.svelte.ts";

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
  say(`Deleted ${name}.`);
  router.replace(back);
  pulse.edits++;
}
</script>

<FormDialog title="Delete {name}?" verb="Delete" decline="Keep it" {submit} {onclose}
  ><p>{loss}</p></FormDialog
>
