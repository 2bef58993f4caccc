<!-- @component A scan's graph with all the map's tools. -->
<script lang="ts">
import type { ScanSummary } from "../../../worker/model/catalogue/scan.ts";
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import ServerExplorer from "../../explorer/ServerExplorer.svelte";
import { Load } from "../../services/load.svelte.ts";
import { parameter, router, withQuery } from "../../services/router.svelte.ts";
import Loaded from "../../ui/Loaded.svelte";
import { crawlOfScan, scanRoute, scansBefore } from "./scan-crawl.ts";

const { site }: { site: number } = $props();
const about = new Load<CatalogueSite>(() => `/api/sites/${site}`);
const loaded = new Load<ScanSummary>(() => scanRoute(site, Number(parameter("scan")) || "latest"));

// The list of pages says why there are none, and offers a scan.
$effect(() => {
  if (loaded.value?.state === "done" && !loaded.value.hasCrawl)
    router.replace(withQuery(`/sites/${site}/pages`, { scan: parameter("scan") }));
});
</script>

<svelte:head><title>{loaded.value?.formerUrl ?? about.value?.url ?? "Sites"} · sitelume</title></svelte:head>

<Loaded load={loaded}>
  {#snippet children(scan)}
    {#key scan.id}
      <ServerExplorer crawl={crawlOfScan(scan)} earlierCrawls={scansBefore(scan)}>
        {#snippet actions()}
          <a class="button" href="/sites/{site}">Back to its grades</a>
        {/snippet}
      </ServerExplorer>
    {/key}
  {/snippet}
</Loaded>
