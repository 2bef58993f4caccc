<script lang="ts">
import type { Problem } from "../../worker/model/problem.ts";
import OptionFields from "../options/OptionFields.svelte";
import { optionsIn } from "../options/options.ts";
import { router } from "../services/router.svelte.ts";
import FormDialog from "../ui/dialogs/FormDialog.svelte";
import { jobHref, startJob } from "./address.ts";

const { onclose }: { onclose: () => void } = $props();
let target = $state("");

async function submit(form: FormData): Promise<Problem | undefined> {
  const { value, problem } = await startJob(target, optionsIn(form, ""));
  if (value) router.go(jobHref(value.id));
  return problem;
}
</script>

<FormDialog title="Start a job" verb="Start the job" {submit} {onclose}>
  <label class="field">
    Site
    <input
      placeholder="example.com"
      inputmode="url"
      autocapitalize="off"
      spellcheck="false"
      required
      bind:value={target}
    >
  </label>
  <OptionFields options="" forJob />
</FormDialog>
