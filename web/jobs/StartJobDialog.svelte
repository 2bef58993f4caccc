<script lang="ts">
import type { Problem } from "../../worker/model/problem.ts";
import OptionFields from "../options/OptionFields.svelte";
import { optionsIn } from "../options/options.ts";
import FormDialog from "../ui/dialogs/FormDialog.svelte";
import { ADDRESS_INPUT } from "../ui/forms/address-input.ts";
import InputField from "../ui/forms/InputField.svelte";
import { startJob } from "./address.ts";

const { onclose }: { onclose: () => void } = $props();
let target = $state("");

const submit = (form: FormData): Promise<Problem | undefined> => startJob(target, optionsIn(form, ""));
</script>

<FormDialog title="Start a job" verb="Start the job" {submit} {onclose}>
  <InputField label="Site" {...ADDRESS_INPUT} required bind:value={target} />
  <OptionFields options="" forJob />
</FormDialog>
