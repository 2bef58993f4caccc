<script lang="ts">
import { isActive, type Job } from "../../../worker/model/jobs/job.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";
import PageLine from "../../explorer/panels/parts/PageLine.svelte";
import Part from "../../explorer/panels/parts/Part.svelte";
import { PagedList } from "../../services/paged-list.svelte.ts";
import ExternalLink from "../../ui/ExternalLink.svelte";
import { formatCount } from "../../ui/format.ts";
import Icon from "../../ui/icons/Icon.svelte";
import LongList from "../../ui/lists/LongList.svelte";
import Pager from "../../ui/lists/Pager.svelte";
import { routeOf } from "../address.ts";
import type { FoldedExploration } from "./folded-exploration.svelte.ts";

const LIMIT = 25;
const SEVERITIES = { "": "All", error: "Errors", warning: "Warnings", info: "Notes" };

const { site, job }: { site: FoldedExploration; job: Job } = $props();
const active = $derived(isActive(job.state));
let q = $state("");
let severity = $state("");
// Findings take seconds to derive from a site that has changed, so they are fetched again only when the job starts or stops.
const list = new PagedList<Finding & { referrers: number }>(
  () => routeOf(job.id, "findings", { q: q.trim(), severity }),
  { limit: LIMIT, paging: "pager", reloadOn: () => active },
);
const { load } = list;
</script>

<Part>
  <div class="row">
    <input
      type="search"
      class="grow"
      aria-label="Search findings"
      placeholder="Part of a URL, then Enter"
      maxlength="500"
      onchange={(event) => (q = event.currentTarget.value)}
    >
    <select aria-label="Severity" bind:value={severity}>
      {#each Object.entries(SEVERITIES) as [value, label] (value)}
        <option {value}>{label}</option>
      {/each}
    </select>
  </div>
  {#if active || load.problem}
    <div class="row">
      <p class="grow small quiet">{load.problem?.detail ?? "The job is still running, and may find more."}</p>
      <button type="button" onclick={() => load.reload()}><Icon name="refresh" /> Refresh</button>
    </div>
  {/if}
  {#if load.value?.total === 0}
    <p>{q || severity ? "No finding matches." : "Nothing is wrong in what was checked."}</p>
  {:else if load.value}
    <Pager {list} />
  {:else if load.loading}
    <p class="quiet">Looking through the site…</p>
  {/if}
</Part>
{#each list.items as finding (finding)}
  {const { url, fix, from, referrers } = finding}
  <Part>
    <div>
      <p class="breakable">
        <span class={finding.severity}><Icon name={finding.severity} /></span>
        <span class="spoken">{finding.severity}:</span>
        {finding.message}
      </p>
      <p class="clamp"><ExternalLink {url} text={site.lookup.path(url)} /></p>
      {#if fix}
        <p class="breakable">Link to <ExternalLink url={fix} text={site.lookup.path(fix)} /> instead.</p>
      {/if}
      <LongList items={from} first={2}>
        {#snippet row({ url, line, text })}
          <PageLine {url} note={text && `“${text}”`} end={line > 0 ? `line ${line}` : ""} />
        {/snippet}
      </LongList>
      {#if referrers > from.length}
        <p class="small quiet">
          These are the first of {formatCount(referrers)} links. The JSON has them all.
        </p>
      {/if}
    </div>
  </Part>
{/each}
