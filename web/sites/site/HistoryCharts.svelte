<script lang="ts">
import type { ScanSummary } from "../../../worker/model/catalogue/scan.ts";
import { CATEGORIES } from "../../../worker/model/rules/category.ts";
import DayChart from "../../charts/DayChart.svelte";
import type { Series, Tone } from "../../charts/scale.ts";
import { LARGEST_PAGE, type ListResponse } from "../../services/paged-list.svelte.ts";
import { router } from "../../services/router.svelte.ts";
import { loadLive } from "../requests.svelte.ts";
import { CATEGORY_LABELS } from "../words.ts";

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

const { site }: { site: number } = $props();
const scans = loadLive<ListResponse<ScanSummary>>(() => `/${site}/scans?limit=${LARGEST_PAGE}`);
const rows = $derived(
  scans.value?.items.filter(({ state, formerUrl }) => state === "done" && !formerUrl).reverse() ?? [],
);
const differ = $derived(rows.some(({ score, normalised }) => score !== normalised));
const shared = $derived({
  rows,
  timeOf: (scan: ScanSummary) => scan.endedAt ?? scan.createdAt,
  onpick: (index: number) => router.go(`/sites/${site}?scan=${rows[index]?.id}`),
});
</script>

{#if rows.length > 0}
  <section class="card padded pair" aria-label="Charts">
    <DayChart {...shared} label="Score" series={differ ? [SCORE, NORMALISED] : [SCORE]} grades />
    <DayChart {...shared} label="Grades" series={GRADES} grades />
    <DayChart {...shared} label="Findings" series={FINDINGS} />
    <DayChart {...shared} label="Pages" series={[PAGES]} />
  </section>
{/if}
