<script lang="ts">
import type { ScanSummary } from "../../../worker/model/catalogue/scan.ts";
import type { SiteLabel } from "../../../worker/model/catalogue/site.ts";
import { formatDate } from "../../ui/format.ts";
import { countColumn, type TableColumn } from "../../ui/lists/columns.ts";
import ListTable from "../../ui/lists/ListTable.svelte";
import Grade from "../grades/Grade.svelte";
import { GRADE_COLUMNS } from "../grades/grade-columns.ts";
import { loadList } from "../requests.svelte.ts";
import { capitalised } from "../words.ts";
import HistoryCharts from "./HistoryCharts.svelte";

const { site }: { site: SiteLabel } = $props();
const list = loadList<ScanSummary>(() => `/${site.id}/scans`);
const columns: TableColumn<ScanSummary>[] = [
  { label: "Scan", class: "main", cell: name },
  { label: "Score", class: "middle", cell: score },
  ...GRADE_COLUMNS,
  countColumn("Pages", ({ pages }) => pages),
  countColumn("New", ({ findings }) => findings?.new ?? null, { class: "hide-phone" }),
  countColumn("Mended", ({ findings }) => findings?.mended ?? null, { class: "hide-phone" }),
];
</script>

{#snippet name(scan: ScanSummary)}
  {const date = $derived(formatDate(scan.endedAt ?? scan.createdAt))}
  <p class="clip" title={scan.error}>
    {#if scan.state === "done"}
      <a class="name" href="/sites/{site.id}?scan={scan.id}">{date}</a>
      <span class="small quiet hide-phone">{scan.profile} profile</span>
    {:else}
      {date}
      <span class={["badge", scan.error ? "error" : "info"]}>{capitalised(scan.state)}</span>
      <span class="small quiet">{scan.error}</span>
    {/if}
  </p>
  {#if scan.newGradeVersion}
    <p title="The rules changed here, so these grades do not compare with earlier ones.">
      <span class="badge info">New grading</span>
      <span class="small quiet">version {scan.gradeVersion}</span>
    </p>
  {/if}
  {#if scan.state === "done" && scan.formerUrl}
    <p class="clip" title={scan.formerUrl}>
      <span class="badge info">Former address</span>
      <span class="small quiet">{scan.formerUrl}</span>
    </p>
  {/if}
{/snippet}

{#snippet score(scan: ScanSummary)}
  <Grade grade={scan.score} />
{/snippet}

<HistoryCharts site={site.id} />
<section class="card" aria-label="Scans">
  <ListTable {list} empty={{ title: "No scans yet" }} label="Scans" {columns} />
</section>
