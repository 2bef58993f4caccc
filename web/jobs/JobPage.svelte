<script lang="ts">
import { ranItsCourse } from "../../worker/model/changes/comparable.ts";
import { keepsArtifacts } from "../../worker/model/graph/asked-fields.ts";
import { isActive, isOver, type Job } from "../../worker/model/jobs/job.ts";
import { everyRule } from "../../worker/model/reports/audit/checked.ts";
import ServerExplorer from "../explorer/ServerExplorer.svelte";
import type { EarlierList, ServerCrawl } from "../explorer/state/server-graph.svelte.ts";
import { Load } from "../services/load.svelte.ts";
import type { ListResponse } from "../services/paged-list.svelte.ts";
import { router } from "../services/router.svelte.ts";
import { openDialog } from "../ui/dialogs/open.ts";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import { JOBS } from "./address.ts";
import { pollMsFor, remaining } from "./describe.ts";
import JobActions from "./JobActions.svelte";
import JobHeading from "./JobHeading.svelte";
import StartJobDialog from "./StartJobDialog.svelte";

const LATEST_JOBS = 100;

const POLL_MS = 1000;

const { id }: { id: string } = $props();
const loaded = new Load<Job>(() => `${JOBS}/${id}`, {
  pollMs: (latest) => pollMsFor([latest], POLL_MS),
  retry: true,
});
const job = $derived(loaded.value);

function crawlOfJob(job: Job): ServerCrawl {
  const { id, state, pages, createdAt, pending, unchecked } = job;
  const unfinished = { isRunning: isActive(state), progress: `${state} ${pending} ${unchecked}` };
  return {
    route: `${JOBS}/${id}`,
    pages,
    createdAt,
    isHeavy: keepsArtifacts(job.options),
    ...(!isOver(job.state) && { unfinished }),
  };
}

function checkEverything(job: Job): void {
  const options = { ...job.options, rules: everyRule(job.options) };
  openDialog(StartJobDialog, { like: { ...job, options } });
}

function jobsBefore({ url, createdAt }: Job): EarlierList {
  const isEarlier = (job: Job): boolean =>
    job.url === url && job.createdAt < createdAt && job.state === "done" && ranItsCourse(job.stop);
  return {
    path: `${JOBS}?limit=${LATEST_JOBS}`,
    read: (json) => (json as ListResponse<Job>).items.filter(isEarlier).map(crawlOfJob),
  };
}
</script>

<svelte:head><title>{job ? `${job.url} · ` : ""}Jobs · sitelume</title></svelte:head>

{#if job}
  <section class="toolbar row wrap" aria-label="Job">
    <JobHeading {job} />
    <JobActions {job} onchange={() => loaded.reload()} ondeleted={() => router.replace("/jobs")} />
    {#if loaded.problem}
      <p class="warning lost" role="alert">{loaded.problem.title}. Trying again…</p>
    {/if}
    {#if !isOver(job.state)}
      <progress
        aria-label="Share of the known URLs that is done"
        value={job.pages}
        max={job.pages + remaining(job) || 1}
      ></progress>
    {/if}
  </section>
  {#if job.pages === 0}
    <h1 class="spoken">Job for {job.url}</h1>
    <p class="quiet none">{isActive(job.state) ? "Waiting for the first page…" : "The job has no pages."}</p>
  {:else}
    <ServerExplorer
      crawl={crawlOfJob(job)}
      earlierCrawls={jobsBefore(job)}
      checkEverything={() => checkEverything(job)}
    />
  {/if}
{:else if loaded.problem}
  <div class="page">
    <h1>Job</h1>
    <ProblemNotice problem={loaded.problem}><a class="button" href="/jobs">All jobs</a></ProblemNotice>
  </div>
{/if}

<style>
section {
  position: relative;
  row-gap: 0;
  padding: var(--space-2) var(--space-3);
}

.lost {
  width: 100%;
}

.none {
  margin: auto;
}

progress {
  position: absolute;
  inset: auto 0 -1px;
  width: 100%;
  height: 2px;
  border: 0;
  appearance: none;
  background: none;
}

progress::-webkit-progress-bar {
  background: none;
}

progress::-webkit-progress-value {
  background: var(--accent);
}

progress::-moz-progress-bar {
  background: var(--accent);
}
</style>
