<script lang="ts">
import type { GradedPage, ScanReport } from "../../../worker/model/catalogue/scan.ts";
import type { SiteLabel } from "../../../worker/model/catalogue/site.ts";
import { formatCount } from "../../ui/format.ts";
import { pageHref, parameter } from "../address.ts";
import Choice from "../controls/Choice.svelte";
import ListTable from "../controls/ListTable.svelte";
import Search from "../controls/Search.svelte";
import Grade from "../grades/Grade.svelte";
import GradeCells from "../grades/GradeCells.svelte";
import { Fresh, List } from "../live.svelte.ts";
import { pathOn } from "../words.ts";

const { site, scan }: { site: SiteLabel; scan: number } = $props();
const route = $derived(`/${site.id}/scans/${scan}`);
const report = new Fresh<ScanReport>(() => route);
const list = new List<GradedPage>(
  () => `${route}/pages`,
  () => ({ q: parameter("q"), check: parameter("check") }),
);
const failed = $derived(report.value?.checks?.filter((check) => check.failed > 0) ?? []);
</script>

<section class="card" aria-label="Pages, worst first">
  <header>
    <Search name="q" label="Search pages" />
    <Choice
      name="check"
      label="Failed check"
      any="Any check"
      choices={failed.map(({ id, title }) => [id, title])}
    />
  </header>
  <ListTable {list} empty={{ title: "No page matches" }}>
    {#snippet headings()}
      <th>Page</th>
      <th class="middle">Health</th>
      <GradeCells />
      <th class="number">Failed checks</th>
    {/snippet}
    {#snippet cells(page)}
      <td class="main">
        <p class="clip">
          <a class="name" href={pageHref(site.id, page.url)}>{pathOn(site.url, page.url)}</a>
        </p>
        <p class="small quiet clip">{page.title}</p>
      </td>
      <td class="middle"><Grade grade={page.score} strong /></td>
      <GradeCells grades={page.grades} />
      <td class="number">{formatCount(page.faults.length)}</td>
    {/snippet}
  </ListTable>
</section>
