<script lang="ts">
import type { QueuedScan, ScanQueue } from "../../../worker/model/catalogue/scan.ts";
import { counted } from "../../../worker/model/text.ts";
import { formatCount } from "../../ui/format.ts";
import Heading from "../../ui/Heading.svelte";
import Loaded from "../../ui/Loaded.svelte";
import When from "../controls/When.svelte";
import { loadLive, PAGE_SIZE, scanNow, sendWithToast } from "../requests.svelte.ts";

const PARTS = [
  { part: "running", title: "Running", none: "No scan is running." },
  { part: "waiting", title: "Waiting", none: "No scan waits for a turn." },
  { part: "failed", title: "Failed", none: "No site’s latest scan failed." },
] as const;

const queue = loadLive<ScanQueue>(() => `/queue?limit=${PAGE_SIZE}`);
const about = $derived(
  queue.value &&
    `Up to ${counted(queue.value.cap, "scan")} at once. A long scan takes turns with the others, so it cannot hold up small sites.`,
);

const cancel = ({ site, scan }: QueuedScan): Promise<void> =>
  sendWithToast(`/${site.id}/scans/${scan}/cancel`, {}, () => `Cancelled the scan of ${site.name}.`);
</script>

<Heading title="Queue" {about} />
<Loaded load={queue}>
  {#snippet children(value)}
    {#each PARTS as { part, title, none } (part)}
      {const unlisted = $derived(value.counts[part] - value[part].length)}
      <section class="card" aria-label={title}>
        <header>
          <h2>{title}</h2>
          <span class="badge quiet">{formatCount(value.counts[part])}</span>
        </header>
        <ul class="lines">
          {#each value[part] as entry (entry.scan)}
            <li class="row">
              <div class="grow">
                <p class="clip">
                  <a class="name" href="/sites/{entry.site.id}">{entry.site.name}</a>
                  {#if entry.state === "unreachable"}
                    <span class="badge error">Unreachable</span>
                  {/if}
                </p>
                <p class="small quiet clamp">{entry.why}</p>
              </div>
              {#if part !== "failed" && entry.pages > 0}
                <progress
                  class="hide-phone"
                  aria-label="Pages fetched"
                  value={entry.pages}
                  max={entry.pages + entry.pending}
                ></progress>
                <span class="small quiet figure">{counted(entry.pages, "page")}</span>
              {/if}
              <span class="small quiet hide-phone figure"><When at={entry.since} /></span>
              {#if part === "failed"}
                <button type="button" onclick={() => scanNow(entry.site)}>Scan again</button>
              {:else}
                <button type="button" onclick={() => cancel(entry)}>Cancel</button>
              {/if}
            </li>
          {:else}
            <li class="quiet">{none}</li>
          {/each}
          {#if unlisted > 0}
            <li class="quiet">And {formatCount(unlisted)} more.</li>
          {/if}
        </ul>
      </section>
    {/each}
  {/snippet}
</Loaded>

<style>
progress {
  width: 120px;
}

.figure {
  min-width: 88px;
  padding-right: var(--space-2);
  text-align: end;
}
</style>
