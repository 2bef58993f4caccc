<script lang="ts">
import type { Job } from "../../worker/model/jobs/job.ts";
import { PagedList } from "../services/paged-list.svelte.ts";
import { openDialog } from "../ui/dialogs/open.ts";
import Heading from "../ui/Heading.svelte";
import Button from "../ui/icons/Button.svelte";
import ListView from "../ui/lists/ListView.svelte";
import { JOBS } from "./address.ts";
import { pollMsFor } from "./describe.ts";
import JobActions from "./JobActions.svelte";
import JobHeading from "./JobHeading.svelte";
import StartJobDialog from "./StartJobDialog.svelte";

const JOBS_A_PAGE = 25;
const POLL_MS = 2000;
const EMPTY = {
  title: "Crawl a whole site, however large",
  text: "A job runs on the server. Close the tab, and come back to its map and findings later.",
};

const list = new PagedList<Job>(() => JOBS, {
  limit: JOBS_A_PAGE,
  paging: "address",
  pollMs: ({ items }) => pollMsFor(items, POLL_MS),
  retry: true,
});

const reload = (): void => list.load.reload();
</script>

<div class="page">
  <Heading title="Jobs">
    <Button icon="plus" label="Start a job" class="primary" onclick={() => openDialog(StartJobDialog, {})} />
  </Heading>
  <div class="card">
    <ListView {list} empty={EMPTY}>
      <ul class="lines">
        {#each list.items as job (job.id)}
          <li class="row wrap">
            <JobHeading {job} listed />
            <JobActions {job} onchange={reload} ondeleted={reload} />
          </li>
        {/each}
      </ul>
    </ListView>
  </div>
</div>
