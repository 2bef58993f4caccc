<!-- @component The buttons that a job's state allows. -->
<script lang="ts">
import type { FormatName } from "../../worker/model/exports/formats.ts";
import { isActive, type Job } from "../../worker/model/job.ts";
import type { Problem } from "../../worker/model/problem.ts";
import { api } from "../app/api.ts";
import { fileName } from "../explorer/exports.ts";
import Dialog from "../ui/Dialog.svelte";
import { plural } from "../ui/format.ts";
import Icon from "../ui/Icon.svelte";
import type { IconName } from "../ui/icons.ts";
import Menu from "../ui/Menu.svelte";
import { JOBS, routeOf } from "./address.ts";
import { isOver } from "./describe.ts";

const DOWNLOADS: Record<FormatName, string> = {
  json: "The whole graph",
  ndjson: "The same, a record a line",
  csv: "A row for each page",
  graphml: "For Gephi and yEd",
  dot: "For Graphviz",
  sitemap: "The working pages, as XML",
};

const { job, onchange, ondeleted }: { job: Job; onchange: () => void; ondeleted: () => void } = $props();
let asking: "cancel" | "delete" | undefined = $state();
let problem: Problem | undefined = $state.raw();
const active = $derived(isActive(job.state));

async function act(action: "pause" | "resume" | "cancel"): Promise<void> {
  asking = undefined;
  ({ problem } = await api(routeOf(job.id, action), { method: "POST" }));
  onchange();
}

async function remove(): Promise<void> {
  asking = undefined;
  ({ problem } = await api(`${JOBS}/${job.id}`, { method: "DELETE" }));
  if (!problem) ondeleted();
}
</script>

{#snippet button(icon: IconName, label: string, onclick: () => void)}
  <button type="button" class="plain" title="{label} the job for {job.url}" {onclick}>
    <Icon name={icon} /> <span class="wide-only">{label}</span>
  </button>
{/snippet}

<div class="row actions">
  {#if !isOver(job)}
    {@render button(active ? "pause" : "play", active ? "Pause" : "Resume", () =>
      act(active ? "pause" : "resume"),
    )}
    {@render button("stop", "Cancel", () => (asking = "cancel"))}
  {/if}
  {#if job.pages > 0}
    <Menu label="Download" icon="download" align="end">
      {#snippet children(close)}
        {#each Object.entries(DOWNLOADS) as [format, holds] (format)}
          <a
            class="button item"
            href={routeOf(job.id, "graph", { format })}
            download={fileName(
              { url: job.url, startedAt: job.createdAt },
              format === "sitemap" ? "xml" : format,
            )}
            onclick={close}
          >
            <strong>{format.toUpperCase()}</strong> <span class="quiet">{holds}</span>
          </a>
        {/each}
      {/snippet}
    </Menu>
  {/if}
  {@render button("trash", "Delete", () => (asking = "delete"))}
</div>
{#if asking}
  {const deleting = $derived(asking === "delete")}
  <Dialog title={deleting ? "Delete this job?" : "Cancel this job?"} onclose={() => (asking = undefined)}>
    <p class="breakable">
      {#if deleting}
        The crawl of {job.url} and its {plural(job.pages, "page")} cannot be brought back.
      {:else}
        It keeps what it has found on {job.url}, but cannot be resumed.
      {/if}
    </p>
    <div class="row">
      <button type="button" class="primary" onclick={deleting ? remove : () => act("cancel")}>
        {deleting ? "Delete it" : "Cancel the job"}
      </button>
      <button type="button" onclick={() => (asking = undefined)}>Keep it</button>
    </div>
  </Dialog>
{/if}
{#if problem}
  <Dialog title={problem.title} onclose={() => (problem = undefined)}>
    <p class="breakable" role="alert">{problem.detail}</p>
  </Dialog>
{/if}

<style>
.actions {
  gap: 2px;
}

a {
  min-height: var(--control);
}

strong {
  width: 76px;
  font-weight: 600;
}
</style>
