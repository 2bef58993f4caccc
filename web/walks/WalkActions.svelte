<!-- @component The buttons that export and delete a walk. -->
<script lang="ts">
import type { Problem } from "../../worker/model/problem.ts";
import { counted } from "../../worker/model/text.ts";
import type { Dataset } from "../../worker/model/walk/dataset.ts";
import { api } from "../services/api.ts";
import FormDialog from "../ui/dialogs/FormDialog.svelte";
import Icon from "../ui/icons/Icon.svelte";
import { routeOf } from "./address.ts";

const { walk, where = [], ondeleted }: { walk: Dataset; where?: string[]; ondeleted: () => void } = $props();
let asking = $state(false);

async function remove(): Promise<Problem | undefined> {
  const { problem } = await api(`/api/walks/${walk.id}`, { method: "DELETE" });
  if (!problem) ondeleted();
  return problem;
}
</script>

<a class="button plain" href={routeOf({ id: walk.id, where }, "log")} download>
  <Icon name="download" />
  <span class="wide-only">{where.length > 0 ? "Export these hits" : "Export"}</span>
  <span class="spoken">{walk.name}</span>
</a>
<button type="button" class="plain" onclick={() => (asking = true)}>
  <Icon name="trash" />
  <span class="wide-only">Delete</span>
  <span class="spoken">{walk.name}</span>
</button>
{#if asking}
  <FormDialog
    title="Delete this walk?"
    verb="Delete it"
    decline="Keep it"
    submit={remove}
    onclose={() => (asking = false)}
  >
    <p class="breakable">“{walk.name}” and its {counted(walk.samples, "hit")} cannot be brought back.</p>
  </FormDialog>
{/if}
