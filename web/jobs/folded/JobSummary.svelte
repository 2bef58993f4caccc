<script lang="ts">
import type { Job } from "../../../worker/model/jobs/job.ts";
import { MOST_MAPPED } from "../../../worker/model/jobs/job-map.ts";
import Part from "../../explorer/panels/parts/Part.svelte";
import ExternalLink from "../../ui/ExternalLink.svelte";
import Figures from "../../ui/Figures.svelte";
import { formatCount, formatDate, formatMs } from "../../ui/format.ts";
import LongList from "../../ui/lists/LongList.svelte";
import type { FoldedExploration } from "./folded-exploration.svelte.ts";

const { site, job }: { site: FoldedExploration; job: Job } = $props();
const nodes = $derived(site.source.value?.nodes ?? []);
const broken = $derived(
  nodes.reduce((sum, { verdict, hidden }) => sum + Number(verdict === "broken") + (hidden?.faults ?? 0), 0),
);
const folds = $derived([...(site.hidden ?? [])].sort(([, a], [, b]) => b.count - a.count));

function nameOf(id: number): string {
  const { part, up, title } = nodes[id] ?? {};
  if (!part) return site.lookup.name(id);
  return `${up === undefined ? "From the sitemap" : site.lookup.name(up)}: ${title}`;
}
</script>

<Part>
  <div>
    <h2 class="clamp">{nodes[0]?.title || "The site"}</h2>
    <p class="clamp"><ExternalLink url={job.url} /></p>
    <p class="small quiet">Started {formatDate(job.createdAt)}</p>
  </div>
  <Figures
    figures={[
      { label: "Pages", value: job.pages },
      { label: "Broken", value: site.source.value ? broken : null, tone: "error" },
      { label: "Not visited", value: job.pending },
      { label: "Crawl time", value: formatMs(job.ms) },
    ]}
  />
  {#if job.pages > MOST_MAPPED}
    <p class="small quiet">
      The map and its count of broken pages cover the first {formatCount(MOST_MAPPED)}. The table has them
      all.
    </p>
  {/if}
</Part>
{#if folds.length > 0}
  <Part title="Folded sections" note={formatCount(folds.length)}>
    <p class="small quiet">Choose one, here or on the map, to open it.</p>
    <div>
      <LongList items={folds} first={12}>
        {#snippet row([id, { count, faults }])}
          <button type="button" class="item" onclick={() => site.select(id)}>
            <span class="grow clip">{nameOf(id)}</span>
            {#if faults > 0}
              <span class="small error">{formatCount(faults)} broken</span>
            {/if}
            <span class="small quiet">+{formatCount(count)}</span>
          </button>
        {/snippet}
      </LongList>
    </div>
  </Part>
{/if}
