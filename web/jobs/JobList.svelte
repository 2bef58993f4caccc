<script lang="ts">
import { isActive, type Job } from "../../worker/model/jobs/job.ts";
import Empty from "../ui/Empty.svelte";
import Heading from "../ui/Heading.svelte";
import Icon from "../ui/icons/Icon.svelte";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import { JOBS } from "./address.ts";
import JobActions from "./JobActions.svelte";
import JobHeading from "./JobHeading.svelte";
import { Poll } from "./poll.svelte.ts";
import StartJobDialog from "./StartJobDialog.svelte";

const JOBS_A_PAGE = 25;
const WATCH_MS = 2000;

/** Those of the pages before this one, and of this one. */
let cursors: string[] = $state.raw([]);
let starting = $state(false);
const jobs = new Poll<{ items: Job[]; next: string | null }>(
  () => `${JOBS}?limit=${JOBS_A_PAGE}${cursors.length > 0 ? `&cursor=${cursors.at(-1)}` : ""}`,
  ({ items }) => (items.some(({ state }) => isActive(state)) ? WATCH_MS : null),
);
const { items, next } = $derived(jobs.value ?? { items: undefined, next: null });
</script>

<div class="page">
  <Heading title="Jobs">
    <button type="button" class="primary" onclick={() => (starting = true)}>
      <Icon name="plus" /> Start a job
    </button>
  </Heading>
  {#if jobs.problem}
    <ProblemNotice problem={jobs.problem}>
      <button type="button" onclick={() => jobs.reload()}>Try again</button>
    </ProblemNotice>
  {/if}
  {#if items?.length === 0 && cursors.length === 0}
    <div class="card">
      <Empty
        title="Crawl a whole site, however large"
        text="A job runs on the server. Close the tab, and come back to its map and findings later."
      />
    </div>
  {:else if items?.length}
    <ul class="card">
      {#each items as job (job.id)}
        <li class="row">
          <JobHeading {job} listed />
          <JobActions {job} onchange={() => jobs.reload()} ondeleted={() => jobs.reload()} />
        </li>
      {/each}
    </ul>
  {/if}
  <div class="row">
    {#if cursors.length > 0}
      <button type="button" onclick={() => (cursors = cursors.slice(0, -1))}>Newer jobs</button>
    {/if}
    {#if next}
      <button type="button" onclick={() => (cursors = [...cursors, next])}>Older jobs</button>
    {/if}
  </div>
</div>
{#if starting}
  <StartJobDialog onclose={() => (starting = false)} />
{/if}

<style>
li {
  position: relative;
  padding: var(--space-3) var(--space-3) var(--space-3) var(--space-4);
}

li + li {
  border-top: var(--border);
}

@media (width <= 760px) {
  li {
    flex-wrap: wrap;
  }
}
</style>
