<!-- @component The buttons that a job's state allows. -->
<script lang="ts">
import type { FormatName } from "../../worker/model/exports/formats.ts";
import { isActive, isOver, type Job } from "../../worker/model/jobs/job.ts";
import type { Problem } from "../../worker/model/problem.ts";
import { counted } from "../../worker/model/text.ts";
import { fileName } from "../explorer/export/exports.ts";
import { api, sendDelete } from "../services/api.ts";
import { askFirst } from "../ui/dialogs/ask-first.ts";
import { openDialog, showProblem } from "../ui/dialogs/open.ts";
import type { IconName } from "../ui/icons/icons.ts";
import ToolButton from "../ui/icons/ToolButton.svelte";
import Menu from "../ui/Menu.svelte";
import { JOBS } from "./address.ts";
import JobOptionsDialog from "./JobOptionsDialog.svelte";
import StartJobDialog from "./StartJobDialog.svelte";

const DOWNLOADS: Record<FormatName, string> = {
  json: "The whole graph",
  ndjson: "The same, a record a line",
  csv: "A row for each page",
  links: "A row for each link",
  graphml: "For Gephi and yEd",
  dot: "For Graphviz",
  sitemap: "The indexable pages, as XML",
  markdown: "Every page’s text",
  llms: "An index for language models",
};

const OF_TEXT = ["markdown", "llms"];
const EXTENSIONS: Record<string, string> = {
  sitemap: "xml",
  links: "links.csv",
  markdown: "md",
  llms: "llms.txt",
};

const { job, onchange, ondeleted }: { job: Job; onchange: () => void; ondeleted: () => void } = $props();

const active = $derived(isActive(job.state));
const downloads = $derived(
  Object.entries(DOWNLOADS).filter(
    ([format]) => job.options.content === "markdown" || !OF_TEXT.includes(format),
  ),
);

function nameOf(format: string): string {
  return fileName({ url: job.url, startedAt: job.createdAt }, EXTENSIONS[format] ?? format);
}

async function act(action: "pause" | "resume" | "cancel"): Promise<Problem | undefined> {
  const answer = await api(`${JOBS}/${job.id}/${action}`, { method: "POST" });
  onchange();
  return answer.problem;
}

const pauseOrResume = async (): Promise<void> => showProblem(await act(active ? "pause" : "resume"));

function cancel(): void {
  askFirst({
    title: "Cancel this job?",
    text: [`It keeps what it has found on ${job.url}, but cannot be resumed.`],
    verb: "Cancel the job",
    decline: "Keep it",
    submit: () => act("cancel"),
  });
}

function remove(): void {
  const { id, url, pages } = job;
  askFirst({
    title: "Delete this job?",
    text: [`The crawl of ${url} and its ${counted(pages, "page")} cannot be brought back.`],
    verb: "Delete it",
    decline: "Keep it",
    submit: () => sendDelete(`${JOBS}/${id}`, ondeleted),
  });
}
</script>

{#snippet button(icon: IconName, label: string, onclick: () => void)}
  <ToolButton {icon} {label} title="{label} the job for {job.url}" {onclick} />
{/snippet}

<div class="row actions">
  {#if !isOver(job.state)}
    {@render button(active ? "pause" : "play", active ? "Pause" : "Resume", pauseOrResume)}
    {@render button("stop", "Cancel", cancel)}
  {/if}
  {#if isOver(job.state) || job.state === "failed"}
    <ToolButton
      icon="refresh"
      label="Run again"
      title="Run the job for {job.url} again"
      onclick={() => openDialog(StartJobDialog, { like: job })}
    />
  {/if}
  <ToolButton
    icon="options"
    label="Options"
    title="Show the options of the job for {job.url}"
    onclick={() => openDialog(JobOptionsDialog, { job })}
  />
  {#if job.pages > 0}
    <Menu label="Download" icon="download" align="end">
      {#snippet children(close)}
        {#each downloads as [format, holds] (format)}
          <a
            class="button item"
            href="{JOBS}/{job.id}/graph?format={format}&bom=true"
            download={nameOf(format)}
            onclick={close}
          >
            <strong>{format.toUpperCase()}</strong> <span class="quiet">{holds}</span>
          </a>
        {/each}
      {/snippet}
    </Menu>
  {/if}
  {@render button("trash", "Delete", remove)}
</div>

<style>
.actions {
  gap: 2px;
}

strong {
  width: 88px;
}
</style>
