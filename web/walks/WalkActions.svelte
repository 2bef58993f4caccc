<!-- @component The buttons that export and delete a walk. -->
<script lang="ts">
import { counted } from "../../worker/model/text.ts";
import type { StoredWalk } from "../../worker/model/walk/schema.ts";
import { sendDelete } from "../services/api.ts";
import { askFirst } from "../ui/dialogs/ask-first.ts";
import Icon from "../ui/icons/Icon.svelte";
import ToolButton from "../ui/icons/ToolButton.svelte";
import { walkRoute } from "./address.ts";

const {
  walk,
  where = [],
  ondeleted,
}: { walk: StoredWalk; where?: string[]; ondeleted: () => void } = $props();

function remove(): void {
  const { id, name, samples } = walk;
  askFirst({
    title: "Delete this walk?",
    text: [`“${name}” and its ${counted(samples, "hit")} cannot be brought back.`],
    verb: "Delete it",
    decline: "Keep it",
    submit: () => sendDelete(`/api/walks/${id}`, ondeleted),
  });
}
</script>

<a class="button plain" href={walkRoute({ id: walk.id, where }, "log", { bom: "true" })} download>
  <Icon name="download" />
  <span class="wide-only">{where.length > 0 ? "Export these hits" : "Export"}</span>
  <span class="spoken">{walk.name}</span>
</a>
<ToolButton icon="trash" label="Delete" aria-label="Delete {walk.name}" onclick={remove} />
