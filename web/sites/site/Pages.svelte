<script lang="ts">
import type { GradedPage, ScanReport } from "../../../worker/model/catalogue/scan.ts";
import type { SiteLabel } from "../../../worker/model/catalogue/site.ts";
import { parameter, withQuery } from "../../services/router.svelte.ts";
import { countColumn, type TableColumn } from "../../ui/lists/columns.ts";
import ListTable from "../../ui/lists/ListTable.svelte";
import Name from "../../ui/Name.svelte";
import { pageHref } from "../address.ts";
import Choice from "../controls/Choice.svelte";
import Search from "../controls/Search.svelte";
import Grade from "../grades/Grade.svelte";
import { GRADE_COLUMNS } from "../grades/grade-columns.ts";
import { loadFresh, loadList } from "../requests.svelte.ts";
import { pathIn } from "../words.ts";

const { site, scan }: { site: SiteLabel; scan: number } = $props();
const route = $derived(`/${site.id}/scans/${scan}`);
const report = loadFresh<ScanReport>(() => route);
const list = loadList<GradedPage>(() =>
  withQuery(`${route}/pages`, { q: parameter("q"), check: parameter("check") }),
);
const failed = $derived(report.value?.checks?.filter((check) => check.failed > 0) ?? []);
const columns: TableColumn<GradedPage>[] = [
  { label: "Page", class: "main", cell: name },
  { label: "Health", class: "middle", cell: score },
  ...GRADE_COLUMNS,
  countColumn("Failed rules", ({ faults }) => faults.length),
];
</script>

{#snippet name({ url, title }: GradedPage)}
  <p class="clip"><a class="name" href={pageHref(site.id, url)}>{pathIn(site, url)}</a></p>
  <Name class="small quiet" text={title} />
{/snippet}

{#snippet score(page: GradedPage)}
  <Grade grade={page.score} />
{/snippet}

<section class="card" aria-label="Pages, worst first">
  <header>
    <Search name="q" label="Search pages" />
    <Choice
      name="check"
      label="Failed rule"
      any="Any rule"
      choices={failed.map(({ id, title }) => [id, title])}
    />
  </header>
  <ListTable {list} empty={{ title: "No page matches" }} label="Pages" {columns} />
</section>
