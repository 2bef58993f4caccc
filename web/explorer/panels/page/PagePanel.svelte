<script lang="ts">
import { describeMissed } from "../../../../worker/model/store/entry.ts";
import { describeStatus } from "../../../../worker/model/store/verdict.ts";
import { counted } from "../../../../worker/model/text.ts";
import { sectionsOf } from "../../../layout/tree/sections.ts";
import { directionOf } from "../../../layout/writing.ts";
import ExternalLink from "../../../ui/ExternalLink.svelte";
import Figures from "../../../ui/Figures.svelte";
import { formatCount, formatMs } from "../../../ui/format.ts";
import Button from "../../../ui/icons/Button.svelte";
import IconButton from "../../../ui/icons/IconButton.svelte";
import LongList from "../../../ui/lists/LongList.svelte";
import { sizeText, statusText, TONES, weightText } from "../../graph/summary.ts";
import { getExploration } from "../../state/exploration.svelte.ts";
import Twins from "../editions/Twins.svelte";
import PageFindings from "../findings/PageFindings.svelte";
import Disclosure from "../parts/Disclosure.svelte";
import PageButton from "../parts/PageButton.svelte";
import PageList from "../parts/PageList.svelte";
import Part from "../parts/Part.svelte";
import PageIndexing from "./PageIndexing.svelte";
import PageResources from "./PageResources.svelte";
import PageText from "./PageText.svelte";
import Thumbnail from "./Thumbnail.svelte";

const { onCrawlFrom }: { onCrawlFrom?: (url: string) => void } = $props();
const exploration = getExploration();
const { lookup, selected: node, view, growing } = $derived(exploration);
const { page: linked, problem } = $derived(exploration.links);
</script>

{#snippet links(label: string, ids: Int32Array)}
  <Disclosure {label} note={formatCount(ids.length)} empty={ids.length === 0}><PageList {ids} /></Disclosure>
{/snippet}

{#snippet line(text: string)}
  <p class="breakable">{text}</p>
{/snippet}

{#if node}
  {const status = $derived(node.status === 200 ? describeStatus(node.status) : statusText(node))}
  {const name = $derived(lookup.name(node.id))}
  {const path = $derived(lookup.clickPath(node))}
  {const thumbnail = $derived(exploration.thumbnailOf(node))}
  {const size = $derived(sectionsOf(exploration.graph).pages(node.id).length)}
  {const focused = $derived(exploration.focused === node.id)}
  {const folded = $derived(exploration.folded.includes(node.id))}
  <Part>
    <div>
      <div class="row title">
        <h2 class="grow clamp" title={node.title} dir={directionOf(name)}>{name}</h2>
        <IconButton icon="close" label="Close the report" onclick={() => exploration.select(null)} />
      </div>
      <p class="clamp"><ExternalLink url={node.url} /></p>
    </div>
    {#if thumbnail}
      <Thumbnail src={thumbnail} />
    {/if}
    <Figures
      figures={[
        { label: "Status", value: status, tone: TONES[node.verdict] },
        { label: "Size", value: sizeText(node) },
        { label: "Total weight", value: weightText(exploration.graph, node) },
        { label: "Time", value: formatMs(node.ms) },
      ]}
    />
    {#if node.rendered && !node.needsScripts}
      <p class="small quiet">
        Its scripts were run,
        {node.madeByScripts ? "and it needs them" : "and added no link and little text"}.
      </p>
      {#each node.missed ?? [] as request (request)}
        <p class="small quiet breakable">Its {describeMissed(request)}.</p>
      {/each}
    {/if}
    {#if node.id !== 0 && node.verdict === "ok" && (size > 1 || onCrawlFrom)}
      <div class="row wrap actions">
        {#if size > 1}
          <Button
            icon="focus"
            label="Focus"
            title="Show only this section’s {counted(size, "page")}"
            aria-pressed={focused}
            onclick={() => exploration.focus(focused ? null : node.id)}
          />
          <Button
            icon={folded ? "unfold" : "fold"}
            label={folded ? "Unfold" : "Fold"}
            onclick={() => exploration.toggleFold(node.id)}
          />
        {/if}
        {#if onCrawlFrom}
          <Button icon="refresh" label="Crawl from here" onclick={() => onCrawlFrom(node.url)} />
        {/if}
      </div>
    {/if}
  </Part>
  <PageFindings {node} />
  {#if exploration.editions.length > 0 && node.verdict === "ok"}
    <Twins {node} />
  {/if}
  <Part title="Click path" note={node.depth === null ? "" : counted(node.depth, "click")}>
    {#if path.length > 0}
      <ol>
        {#each path as { id } (id)}
          <li><PageButton {id} /></li>
        {/each}
      </ol>
    {:else}
      <p class="quiet">No click from the start leads here. The page was found through a sitemap.</p>
    {/if}
    {#if path.length > 1}
      <button
        type="button"
        class="item info"
        onclick={() => exploration.map?.flyTo(path.map(({ id }) => id))}
      >
        Show the whole path on the map
      </button>
    {/if}
  </Part>
  {#key node.id}
    <PageIndexing {node} />
    {#if linked}
      <PageResources {node} named={linked.resources}>
        {@render links("Links in", linked.into)}
        {@render links("Links out", linked.from)}
        {#if node.aliases.length > 0}
          <Disclosure label="Redirects to here" note={formatCount(node.aliases.length)}>
            <LongList items={node.aliases.map((url) => lookup.path(url))} row={line} />
          </Disclosure>
        {/if}
      </PageResources>
    {:else}
      <Part title="Links"><p class="quiet" role="status">{problem?.detail ?? "Loading…"}</p></Part>
    {/if}

    <PageText {node} />
  {/key}
{:else}
  <Part>
    <p class="quiet breakable">
      {#if view.page}
        {lookup.path(view.page)} {growing ? "has not been reached yet." : "is not in this crawl."}
      {:else}
        Choose a page on the map, in the table or by search to see its report.
      {/if}
    </p>
  </Part>
{/if}

<style>
.title {
  margin-right: calc(-1 * var(--space-2));
}

li {
  position: relative;
  padding-left: 20px;
}

/* Each step has a dot, and a line from there down to the next one. */
li::before,
li:not(:last-child)::after {
  position: absolute;
  content: "";
}

li::before {
  top: calc(50% - 4px);
  left: 0;
  width: 8px;
  height: 8px;
  border-radius: 50%;
  background: var(--accent);
}

li:not(:last-child)::after {
  top: 50%;
  left: 3px;
  width: 2px;
  height: 100%;
  background: var(--accent);
}

.actions {
  gap: 6px;
  margin-top: var(--space-1);
}
</style>
