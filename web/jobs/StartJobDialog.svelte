<script lang="ts">
import type { Problem } from "../../worker/model/problem.ts";
import OptionFields from "../options/OptionFields.svelte";
import { optionsIn } from "../options/options.ts";
import FormDialog from "../ui/dialogs/FormDialog.svelte";
import { startJob } from "./address.ts";

const { onclose }: { onclose: () => void } = $props();
let target = $state("");

const submit = (form: FormData): Promise<Problem | undefined> => startJob(target, optionsIn(form, ""));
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
