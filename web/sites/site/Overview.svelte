<!-- @component A scan's grades, each explained by the checks that cost it points. -->
<script lang="ts">
import type { ScanReport } from "../../../worker/model/catalogue/scan.ts";
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import { describeUnseen } from "../../../worker/model/reports/ticket.ts";
import { CATEGORIES } from "../../../worker/model/rules/category.ts";
import { counted } from "../../../worker/model/text.ts";
import { saveReportOf } from "../../explorer/export/exports.ts";
import ReportButton from "../../explorer/export/ReportButton.svelte";
import GradeTiles from "../../grades/GradeTiles.svelte";
import { CATEGORY_LABELS, formatGrade } from "../../grades/words.ts";
import Empty from "../../ui/Empty.svelte";
import { formatCount } from "../../ui/format.ts";
import Loaded from "../../ui/Loaded.svelte";
import When from "../controls/When.svelte";
import RuleLine from "../findings/RuleLine.svelte";
import Grade from "../grades/Grade.svelte";
import { loadLive } from "../requests.svelte.ts";
import FindingCount from "./FindingCount.svelte";
import { crawlOfScan, scanRoute } from "./scan-crawl.ts";

const CHANGES = ["new", "standing", "mended"] as const;

const { site, scan }: { site: CatalogueSite; scan: number } = $props();
const loaded = loadLive<ScanReport>(() => `/${site.id}/scans/${scan}`);
const isLatest = $derived(scan === site.scan);

function describeChange(failed: number, before: number | null): string {
  if (before === null || before === failed) return "";
  return before === 0 ? "New" : `${failed > before ? "Up" : "Down"} from ${formatCount(before)}`;
}
</script>

<Loaded load={loaded}>
  {#snippet children(report)}
    <section class="card padded stack" aria-label="Grades">
      <GradeTiles
        label={report.profile === "default" ? "Score" : `Score (${report.profile})`}
        score={report.score}
        change={isLatest && report.score === report.normalised ? site.change : null}
        grades={report.grades}
      />
      <p class="quiet">
        {counted(report.pages, site.listed === null ? "page" : "URL")}, scanned
        <When at={report.endedAt ?? report.createdAt} />
        {#if isLatest && site.nextScanAt}
          and next <When at={site.nextScanAt} />
        {/if}
        {#if report.score !== report.normalised}
          · {formatGrade(report.normalised)} under the default profile, which the portfolio compares by
        {/if}
        {#if isLatest && report.findings}
          · findings:
          {#each CHANGES as change, at (change)}
            {at > 0 ? ", " : ""}<FindingCount site={site.id} {change} />
          {/each}
        {/if}
        {#if isLatest && report.setAside > 0}
          · <a href="/sites/{site.id}/findings?change=aside">{formatCount(report.setAside)} set aside</a>
        {/if}
      </p>
      {#if report.hasCrawl && site.listed === null}
        <div class="row wrap">
          <ReportButton save={() => saveReportOf(crawlOfScan(report))} />
          <a class="button" href="{scanRoute(site.id, scan)}/faults" download>Every fault, as CSV</a>
        </div>
      {/if}
      {#if report.formerUrl}
        <p class="warning">These are the grades of its former address, {report.formerUrl}.</p>
      {/if}
      {#if report.newGradeVersion}
        <p class="warning">
          The grading changed with this scan, so its grades do not compare with earlier ones.
        </p>
      {/if}
      {#each report.notes as note}
        <p class="warning">{note}</p>
      {/each}
    </section>
    {#if report.checks}
      {#each CATEGORIES as category (category)}
        {const failed = $derived(
          report.checks.filter((check) => check.category === category && check.failed > 0),
        )}
        <section class="card" aria-label={CATEGORY_LABELS[category]}>
          <header class={{ alone: failed.length === 0 }}>
            <Grade grade={report.grades[category]} />
            <h2 class="grow">{CATEGORY_LABELS[category]}</h2>
            <span class="small quiet">
              {#if report.grades[category] === null}
                Nothing to go on, so left out of the score
              {:else}
                {failed.length > 0 ? "Points lost" : "Every rule passes"}
              {/if}
            </span>
          </header>
          {#each failed as check (check.id)}
            <RuleLine
              {check}
              {site}
              {scan}
              hasPages={report.hasCrawl}
              remark={describeChange(check.failed, check.failedBefore)}
              points="−{check.cost.toFixed(1)}"
            />
          {/each}
          {#if category === "accessibility" && report.grades[category] !== null}
            <p class="small quiet unseen">{describeUnseen(report.checks)} So 100 does not mean accessible.</p>
          {/if}
        </section>
      {/each}
    {:else}
      <div class="card">
        <Empty title="No rules to show" text={report.error ?? "Of an old scan, only the grades are kept."} />
      </div>
    {/if}
  {/snippet}
</Loaded>

<style>
header.alone {
  border-bottom: 0;
}

.unseen {
  padding: var(--space-2) var(--space-4);
  border-top: var(--border);
}
</style>
