<!-- @component Starts a job: a new one, or one like the job that it is given. -->
<script lang="ts">
import { untrack } from "svelte";
import type { Job } from "../../worker/model/jobs/job.ts";
import type { Problem } from "../../worker/model/problem.ts";
import LoginFields from "../options/LoginFields.svelte";
import { blankLogin, credentialsIn, wayOf } from "../options/login.ts";
import OptionFields from "../options/OptionFields.svelte";
import { optionsIn } from "../options/options.ts";
import { type QueryParameters, withQuery } from "../services/router.svelte.ts";
import FormDialog from "../ui/dialogs/FormDialog.svelte";
import { ADDRESS_INPUT } from "../ui/forms/address-input.ts";
import InputField from "../ui/forms/InputField.svelte";
import { startJob } from "./address.ts";

const { like, onclose }: { like?: Job; onclose: () => void } = $props();
const options = $derived(withQuery("", (like?.options ?? {}) as QueryParameters).slice(1));
let target = $state(untrack(() => like?.url ?? ""));
const usualWay = untrack(() => (like?.code === "login" ? "form" : "none"));
let login = $state(untrack(() => blankLogin(wayOf(like?.credentials ?? []) ?? usualWay)));

const submit = (form: FormData, signal: AbortSignal): Promise<Problem | undefined> =>
  startJob(target, optionsIn(form, options), credentialsIn(login), signal);
</script>

<FormDialog
  title={like ? "Run this job again" : "Start a job"}
  verb="Start the job"
  cancellable
  {submit}
  {onclose}
>
  <InputField label="Site" {...ADDRESS_INPUT} required bind:value={target} />
  <LoginFields
    bind:login
    note="It is kept encrypted, and deleted when the job is over, so each run asks for it."
  />
  <OptionFields {options} forJob folded={like !== undefined} />
</FormDialog>
