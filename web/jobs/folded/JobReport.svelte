<script lang="ts">
import type { LinkTarget, PageReport } from "../../../worker/model/jobs/job-map.ts";
import { counted } from "../../../worker/model/text.ts";
import { statusText, TONES } from "../../explorer/graph/verdicts.ts";
import ClickPath from "../../explorer/panels/page/ClickPath.svelte";
import Disclosure from "../../explorer/panels/parts/Disclosure.svelte";
import PageLine from "../../explorer/panels/parts/PageLine.svelte";
import Part from "../../explorer/panels/parts/Part.svelte";
import type { Load } from "../../services/load.svelte.ts";
import ExternalLink from "../../ui/ExternalLink.svelte";
import Figures from "../../ui/Figures.svelte";
import { formatBytes, formatCount, formatMs } from "../../ui/format.ts";
import IconButton from "../../ui/icons/IconButton.svelte";
import LongList from "../../ui/lists/LongList.svelte";
import type { FoldedExploration } from "./folded-exploration.svelte.ts";
import JobReferrers from "./JobReferrers.svelte";

const { site, id, report }: { site: FoldedExploration; id: string; report: Load<PageReport> } = $props();
const { lookup } = $derived(site);
</script>

{#snippet target(link: LinkTarget)}
  {const isFaulty = $derived(link.verdict === "broken" || link.verdict === "unverified")}
  {const note = $derived(link.verdict === "ok" ? formatBytes(link.bytes) : statusText(link))}
  {const end = $derived(isFaulty ? `${note}, line ${link.line}` : note)}
  {const tone = $derived(isFaulty ? TONES[link.verdict] : "quiet")}
  {#if link.kind === "page" && link.verdict !== "unchecked"}
    <PageLine url={link.url} {end} {tone} />
  {:else}
    <p class="row outside">
      <span class="grow clip"><ExternalLink url={link.url} text={lookup.path(link.url)} /></span>
      <span class="small {tone}">{end}</span>
    </p>
  {/if}
{/snippet}

{#snippet line(text: string)}
  <p class="breakable">{text}</p>
{/snippet}

{#if report.isOutdated}
  <Part><p class="quiet" aria-busy="true">Loading…</p></Part>
{:else if report.value}
  {const { page, path, links, extracted } = $derived(report.value)}
  <Part>
    <div>
      <div class="row">
        <h2 class="grow clamp">{page.title || lookup.path(page.url)}</h2>
        <IconButton icon="close" label="Close the report" onclick={() => site.select(null)} />
      </div>
      <p class="clamp"><ExternalLink url={page.url} /></p>
    </div>
    <Figures
      figures={[
        { label: "Status", value: statusText(page), tone: TONES[page.verdict] },
        { label: "Size", value: formatBytes(page.bytes) },
        { label: "Time", value: formatMs(page.ms) },
      ]}
    />
  </Part>
  <Part title="Click path" note={page.depth === null ? "" : counted(page.depth, "click")}>
    {#if path[0]?.depth}
      <p class="small quiet">The last {path.length} pages:</p>
    {/if}
    <ClickPath {path}>
      {#snippet step({ url, title })}
        <PageLine {url} label={title} />
      {/snippet}
    </ClickPath>
  </Part>
  {#key page.id}
    <Part>
      <Disclosure label="Links in"><JobReferrers {id} url={page.url} /></Disclosure>
    </Part>
    <Part title="Links out and resources" note={formatCount(links.total)}>
      <div><LongList items={links.items} first={10} row={target} /></div>
    </Part>
  {/key}
  {#if extracted}
    <Part title="Extracted text" note={formatCount(extracted.length)}>
      <div><LongList items={extracted} row={line} /></div>
    </Part>
  {/if}
{:else}
  <Part>
    <p class="quiet breakable">
      {report.problem?.detail ?? "Choose a page on the map, in the table or by search to see its report."}
    </p>
  </Part>
{/if}

<style>
.outside {
  min-height: 28px;
}
</style>
