<!-- @component The explorer of a job that is unfinished or too large to fetch whole. Each panel asks the server for what it shows. -->
<script lang="ts">
import { untrack } from "svelte";
import type { Job } from "../../../worker/model/jobs/job.ts";
import type { PageReport } from "../../../worker/model/jobs/job-map.ts";
import MapStage from "../../explorer/map/MapStage.svelte";
import { setExploration } from "../../explorer/state/exploration.svelte.ts";
import Workspace from "../../explorer/Workspace.svelte";
import { Load } from "../../services/load.svelte.ts";
import ProblemNotice from "../../ui/ProblemNotice.svelte";
import { routeOf } from "../address.ts";
import FoldedToolbar from "./FoldedToolbar.svelte";
import { FoldedExploration } from "./folded-exploration.svelte.ts";
import JobFindings from "./JobFindings.svelte";
import JobReport from "./JobReport.svelte";
import JobSummary from "./JobSummary.svelte";
import JobTable from "./JobTable.svelte";

const { job }: { job: Job } = $props();
const id = $derived(job.id);
const site = new FoldedExploration(() => job);
setExploration(site);
const { view, source } = site;

const origin = $derived(new URL(job.url).origin);
const chosen = $derived(view.page.startsWith("/") ? origin + view.page : view.page);
const report = new Load<PageReport>(() => chosen && routeOf(id, "page", { url: chosen }), { retry: true });

$effect(() => {
  const { value } = report;
  if (value) untrack(() => site.unfoldTo(value));
});
</script>

<h1 class="spoken">Map of {job.url}</h1>
<FoldedToolbar {site} />
<Workspace panels={["summary", "findings", "page"]}>
  <MapStage>
    {#snippet status()}
      {#if source.problem && !source.value}
        <ProblemNotice problem={source.problem}>
          <button type="button" onclick={() => site.foldAll()}>Show the overview</button>
        </ProblemNotice>
      {:else if !source.value}
        <p class="quiet">Finding the site’s sections…</p>
      {/if}
    {/snippet}
  </MapStage>
  {#if view.table}
    <JobTable {site} />
  {/if}
  {#snippet panel()}
    {#if view.panel === "findings"}
      <JobFindings {site} {job} />
    {:else if view.panel === "page"}
      <JobReport {site} {id} {report} />
    {:else}
      <JobSummary {site} {job} />
    {/if}
  {/snippet}
</Workspace>
