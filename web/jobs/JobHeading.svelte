<!-- @component A job's site, state and progress: as a line of the list, or as the head of its own screen. -->
<script lang="ts">
import type { Job } from "../../worker/model/jobs/job.ts";
import { formatDate, joinDetails, shortUrl } from "../ui/format.ts";
import { jobHref } from "./address.ts";
import { expiryOf, obstacleOf, progressOf, stateOf } from "./describe.ts";

const { job, listed = false }: { job: Job; listed?: boolean } = $props();
const name = $derived(shortUrl(job.url));
const { label, tone } = $derived(stateOf(job));
const obstacle = $derived(obstacleOf(job));
</script>

<div class="grow heading">
  <div class="row">
    {#if listed}
      <a class="headline clip" href={jobHref(job.id)}>{name}</a>
    {:else}
      <p class="headline clip">{name}</p>
    {/if}
    <span class="badge {tone}" role={listed ? undefined : "status"}>{label}</span>
  </div>
  <p>{progressOf(job)}</p>
  {#if obstacle}
    <p class="breakable {tone}">{obstacle}</p>
  {/if}
  {#if listed || job.expiresAt}
    <p class="small quiet">
      {joinDetails(listed && `Started ${formatDate(job.createdAt)}`, expiryOf(job))}
    </p>
  {/if}
</div>

<style>
.heading {
  flex-basis: 220px;
}
</style>
