<!-- @component The buttons that export and delete a walk. -->
<script lang="ts">
import type { Problem } from "../../worker/model/problem.ts";
import { counted } from "../../worker/model/text.ts";
import type { StoredWalk } from "../../worker/model/walk/schema.ts";
import { send } from "../services/api.ts";
import FormDialog from "../ui/dialogs/FormDialog.svelte";
import Icon from "../ui/icons/Icon.svelte";
import ToolButton from "../ui/icons/ToolButton.svelte";
import { walkRoute } from "./address.ts";

const {
  walk,
  where = [],
  ondeleted,
}: { walk: StoredWalk; where?: string[]; ondeleted: () => void } = $props();
let asking = $state(false);

function onclose(): void {
  asking = false;
}

const remove = (): Promise<Problem | undefined> =>
  send(`/api/walks/${walk.id}`, { method: "DELETE" }, ondeleted);
</script>

<a class="button plain" href={walkRoute({ id: walk.id, where }, "log")} download>
  <Icon name="download" />
  <span class="wide-only">{where.length > 0 ? "Export these hits" : "Export"}</span>
  <span class="spoken">{walk.name}</span>
</a>
<ToolButton icon="trash" label="Delete" aria-label="Delete {walk.name}" onclick={() => (asking = true)} />
{#if asking}
  <FormDialog title="Delete this walk?" verb="Delete it" decline="Keep it" submit={remove} {onclose}>
    <p class="breakable">“{walk.name}” and its {counted(walk.samples, "hit")} cannot be brought back.</p>
  </FormDialog>
{/if}
