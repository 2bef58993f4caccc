<script lang="ts">
import type { Problem } from "../../worker/model/problem.ts";
import { router } from "../app/router.svelte.ts";
import Dialog from "../ui/Dialog.svelte";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import OptionFields from "../visual/OptionFields.svelte";
import { optionsIn } from "../visual/options.ts";
import { jobHref, startJob } from "./address.ts";

const { onclose }: { onclose: () => void } = $props();
let target = $state("");
let busy = $state(false);
let problem: Problem | undefined = $state.raw();

async function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): Promise<void> {
  event.preventDefault();
  busy = true;
  const answer = await startJob({ target, options: optionsIn(new FormData(event.currentTarget), "") });
  busy = false;
  problem = answer.problem;
  if (answer.value) router.go(jobHref(answer.value.id));
}
</script>

<Dialog title="Start a job" {onclose}>
  <form class="stack" onsubmit={submit}>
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
    {#if problem}
      <ProblemNotice {problem} />
    {/if}
    <button type="submit" class="primary" disabled={busy}>Start the job</button>
  </form>
</Dialog>
