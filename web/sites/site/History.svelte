<script lang="ts">
import type { ScanSummary } from "../../../worker/model/catalogue/scan.ts";
import type { SiteLabel } from "../../../worker/model/catalogue/site.ts";
import { CATEGORIES } from "../../../worker/model/rules/category.ts";
import { counted } from "../../../worker/model/text.ts";
import DayChart from "../../charts/DayChart.svelte";
import type { Series, Tone } from "../../charts/scale.ts";
import { CATEGORY_LABELS } from "../../grades/words.ts";
import { LARGEST_PAGE, type ListResponse } from "../../services/paged-list.svelte.ts";
import { router } from "../../services/router.svelte.ts";
import { formatDate } from "../../ui/format.ts";
import { countColumn, type TableColumn } from "../../ui/lists/columns.ts";
import ListTable from "../../ui/lists/ListTable.svelte";
import Grade from "../grades/Grade.svelte";
import { GRADE_COLUMNS } from "../grades/grade-columns.ts";
import { loadList, loadLive } from "../requests.svelte.ts";
import { capitalised } from "../words.ts";

type Line = Series & { value: (scan: ScanSummary) => number | null };

const line = (label: string, tone: Tone, value: Line["value"]): Line => ({ label, tone, value });

const SCORE = line("Score", "series-1", ({ score }) => score);
const NORMALISED = line("Under the default profile", "series-5", ({ normalised }) => normalised);
const GRADES = CATEGORIES.map((category, at) =>
  line(CATEGORY_LABELS[category], `series-${at + 2}` as Tone, ({ grades }) => grades[category]),
);
const FINDINGS = [
  line("New", "error", ({ findings }) => findings?.new ?? null),
  line("Standing", "series-3", ({ findings }) => findings?.standing ?? null),
  line("Mended", "ok", ({ findings }) => findings?.mended ?? null),
];
const PAGES = line("Pages", "series-1", ({ pages }) => pages);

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

const scans = loadLive<ListResponse<ScanSummary>>(() => `/${site.id}/scans?limit=${LARGEST_PAGE}`);
const rows = $derived(
  scans.value?.items.filter(({ state, formerUrl }) => state === "done" && !formerUrl).reverse() ?? [],
);
const differ = $derived(rows.some(({ score, normalised }) => score !== normalised));
const shared = $derived({
  rows,
  timeOf: (scan: ScanSummary) => scan.endedAt ?? scan.createdAt,
  onpick: (index: number) => router.go(`/sites/${site.id}?scan=${rows[index]?.id}`),
});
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
  {#if scan.setAside > 0}
    <p class="small quiet">Graded with {counted(scan.setAside, "finding")} set aside</p>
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

{#if rows.length > 0}
  <section class="card padded pair" aria-label="Charts">
    <DayChart {...shared} label="Score" series={differ ? [SCORE, NORMALISED] : [SCORE]} grades />
    <DayChart {...shared} label="Grades" series={GRADES} grades />
    <DayChart {...shared} label="Findings" series={FINDINGS} />
    <DayChart {...shared} label="Pages" series={[PAGES]} />
  </section>
{/if}
<section class="card" aria-label="Scans">
  <ListTable {list} empty={{ title: "No scans yet" }} label="Scans" {columns} />
</section>
