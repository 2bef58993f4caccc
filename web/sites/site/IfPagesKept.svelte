<!-- @component Shows its children if a scan still has its pages. An old scan and a restored one have only grades. -->
<script lang="ts">
import type { Snippet } from "svelte";
import type { ScanSummary } from "../../../worker/model/catalogue/scan.ts";
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import { Load } from "../../services/load.svelte.ts";
import { hrefWith } from "../../services/router.svelte.ts";
import { session } from "../../services/session.svelte.ts";
import Empty from "../../ui/Empty.svelte";
import Loaded from "../../ui/Loaded.svelte";
import { scanNow } from "../requests.svelte.ts";
import { scanRoute } from "./scan-crawl.ts";

const { site, scan, children: pages }: { site: CatalogueSite; scan: number; children: Snippet } = $props();
const about = new Load<ScanSummary>(() => scanRoute(site.id, scan), { retry: true });
const text = $derived(
  scan === site.scan
    ? "A backup holds grades and findings, but no pages. The next scan brings them back."
    : "Only a site’s latest scans keep their pages.",
);
</script>

<Loaded load={about}>
  {#snippet children({ hasCrawl, state })}
    {#if hasCrawl || state !== "done"}
      {@render pages()}
    {:else}
      <div class="card">
        <Empty title="This scan’s pages are not kept" {text}>
          {#if scan !== site.scan}
            <a class="button" href={hrefWith({ scan: undefined })}>See the latest scan</a>
          {:else if session.owner && !site.archived}
            <button
              type="button"
              class="primary"
              disabled={site.scanning !== null}
              onclick={() => scanNow(site)}
            >
              {site.scanning ? "Scanning…" : "Scan it now"}
            </button>
          {/if}
        </Empty>
      </div>
    {/if}
  {/snippet}
</Loaded>
