<script lang="ts">
import type { Job } from "../../worker/model/jobs/job.ts";
import Dialog from "../ui/dialogs/Dialog.svelte";
import { optionsOf } from "./describe.ts";

const { job, onclose }: { job: Job; onclose: () => void } = $props();
</script>

<Dialog title="This job’s options" {onclose}>
  <dl class="breakable">
    {#each optionsOf(job) as [label, value] (label)}
      <dt class="quiet">{label}</dt>
      <dd>{value}</dd>
    {/each}
  </dl>
</Dialog>

<style>
dl {
  display: grid;
  grid-template-columns: fit-content(45%) 1fr;
  gap: var(--space-1) var(--space-4);
  margin: 0;
}

dd {
  margin: 0;
  white-space: pre-line;
}
</style>
