<script lang="ts">
import type { Imported } from "../../../worker/model/catalogue/site.ts";
import type { Problem } from "../../../worker/model/problem.ts";
import { counted } from "../../../worker/model/text.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import { formatCount } from "../../ui/format.ts";
import FileField from "../../ui/forms/FileField.svelte";
import { sendEdit, showToast } from "../requests.svelte.ts";

const EXAMPLE = `url,name,owner,tags,profile,every,locale,parent
example.com,Main site,Web team,brand,,weekly,,
example.com/de/,,Web team,,,weekly,de,example.com`;

const { onclose }: { onclose: () => void } = $props();
let file: File | undefined = $state.raw();

function describeImport({ created, updated, unchanged, ignored }: Imported): string {
  const counts = `Added ${counted(created, "site")}, updated ${formatCount(updated)}, left ${formatCount(unchanged)} unchanged.`;
  return ignored.length > 0 ? `${counts} Columns not read: ${ignored.join(", ")}.` : counts;
}

async function submit(_: FormData, signal: AbortSignal): Promise<Problem | undefined> {
  const problem = await sendEdit<Imported>("/import", { body: file, signal }, (value) =>
    showToast(describeImport(value)),
  );
  // A browser cannot read a file that has changed since it was chosen, so the user must choose it again after mending it.
  file = undefined;
  return problem;
}
</script>

<FormDialog title="Import CSV" verb="Import" disabled={!file} cancellable {submit} {onclose}>
  <p class="quiet">
    Only <code>url</code> is needed. A site that is here already is updated. If any row is bad, nothing is
    imported.
  </p>
  <pre class="breakable"><code>{EXAMPLE}</code></pre>
  <FileField bind:file accept="" hint="As a spreadsheet saves it" />
</FormDialog>
