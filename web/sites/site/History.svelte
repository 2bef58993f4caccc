<script lang="ts">
import type { ScanSummary } from "../../../worker/model/catalogue/scan.ts";
import type { SiteLabel } from "../../../worker/model/catalogue/site.ts";
import { formatCount, formatDate } from "../../ui/format.ts";
import ListTable from "../controls/ListTable.svelte";
import Grade from "../grades/Grade.svelte";
import GradeCells from "../grades/GradeCells.svelte";
import { List } from "../live.svelte.ts";
import { capitalised } from "../words.ts";
import HistoryCharts from "./HistoryCharts.svelte";

const { site }: { site: SiteLabel } = $props();
const list = new List<ScanSummary>(() => `/${site.id}/scans`);
</script>

<HistoryCharts site={site.id} />
<section class="card" aria-label="Scans">
  <ListTable {list} empty={{ title: "No scans yet" }}>
    {#snippet headings()}
      <th>Scan</th>
      <th class="middle">Score</th>
      <GradeCells />
      <th class="number">Pages</th>
      <th class="number extra">New</th>
      <th class="number extra">Mended</th>
    {/snippet}
    {#snippet cells(scan)}
      {const date = $derived(formatDate(scan.endedAt ?? scan.createdAt))}

      <td class="main clip" title={scan.error}>
        {#if scan.state === "done"}
          <a class="name" href="/sites/{site.id}?scan={scan.id}">{date}</a>
          <span class="small quiet extra">{scan.profile} profile</span>
        {:else}
          {date}
          <span class={["badge", scan.error ? "error" : "info"]}>{capitalised(scan.state)}</span>
          <span class="small quiet">{scan.error}</span>
        {/if}
      </td>
      <td class="middle"><Grade grade={scan.score} strong /></td>
      <GradeCells grades={scan.grades} />
      <td class="number">{formatCount(scan.pages)}</td>
      <td class="number extra">{formatCount(scan.findings?.new ?? null)}</td>
      <td class="number extra">{formatCount(scan.findings?.mended ?? null)}</td>
    {/snippet}
  </ListTable>
</section>
