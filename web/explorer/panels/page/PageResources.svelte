<!-- @component A page's links, which begin with `children`, and the resources that it loads, by weight. -->
<script lang="ts">
import type { Snippet } from "svelte";
import type { GraphNode } from "../../../../worker/model/graph/graph.ts";
import { isUnweighed } from "../../../../worker/model/graph/resources.ts";
import { counted } from "../../../../worker/model/text.ts";
import { whyOnScreen } from "../../../services/screen-wording.ts";
import ExternalLink from "../../../ui/ExternalLink.svelte";
import { formatBytes, formatCount, formatSum } from "../../../ui/format.ts";
import LongList from "../../../ui/lists/LongList.svelte";
import { statusText, TONES, weightText } from "../../graph/summary.ts";
import { breakDown, type ResourceGroup } from "../../graph/weight.ts";
import { getExploration } from "../../state/exploration.svelte.ts";
import Disclosure from "../parts/Disclosure.svelte";
import PageList from "../parts/PageList.svelte";
import Part from "../parts/Part.svelte";

const { node, named, children }: { node: GraphNode; named: number[]; children: Snippet } = $props();
const exploration = getExploration();
const { loaded, linked } = $derived(breakDown(node, named, exploration.graph));
const embedded = $derived(loaded.flatMap(({ resources }) => resources));
const unweighed = $derived(embedded.filter(isUnweighed).length);

const { lookup, source, view } = $derived(exploration);

const { users, problem } = $derived(exploration.links);

function toggle(key: string): void {
  exploration.highlight({ resource: view.resource === key ? "" : key, finding: "", search: "", filter: "" });
}
</script>

{#snippet row(resource: ResourceGroup["resources"][number])}
  {const key = $derived(lookup.short(resource.url))}
  {const others = $derived(source.countUsers(resource.index) - 1)}
  {const open = $derived(view.resource === key)}
  <p class="row line">
    <span class="grow clip"><ExternalLink url={resource.url} text={lookup.path(resource.url)} /></span>
    {#if resource.bytes !== null}
      {formatBytes(resource.bytes)}
    {/if}
  </p>
  <p class="row small quiet line">
    <span class="clip {TONES[resource.verdict]}">
      {statusText(resource)}{resource.why ? `: ${whyOnScreen(resource.why)}` : ""}
    </span>
    {#if others > 0}
      <button type="button" aria-expanded={open} onclick={() => toggle(key)}>
        Shared with {counted(others, "page")}
      </button>
    {:else}
      <span class="alone">Only on this page</span>
    {/if}
  </p>
  {#if open && users}
    <PageList ids={users.filter((id) => id !== node.id)} />
  {:else if open}
    <p class="small quiet line" role="status">{problem?.detail ?? "Loading…"}</p>
  {/if}
{/snippet}

<Part title="Links" note="drawn solid out, dashed in">
  <div>
    {@render children()}
    {#each linked as group (group.label)}
      <Disclosure label={group.label} note={formatCount(group.resources.length)}
        ><LongList items={group.resources} {row} /></Disclosure
      >
    {/each}
  </div>
</Part>
<Part title="Weight" note={weightText(exploration.graph, node)}>
  <div class="bar">
    {#each loaded.filter(({ bytes }) => bytes > 0) as { label, colour, bytes } (label)}
      <span style:flex-grow={bytes} style:background={colour}></span>
    {/each}
  </div>
  <div>
    {#each loaded as group, at (group.label)}
      {const { colour, bytes, isPartial, resources } = $derived(group)}
      {const empty = $derived(resources.length === 0)}
      {const label = $derived(empty ? group.label : `${group.label} (${formatCount(resources.length)})`)}
      <Disclosure {label} {colour} {empty} note={formatSum(bytes, isPartial)} open={at === 0}>
        <LongList items={resources} {row} />
      </Disclosure>
    {/each}
  </div>
  {#if unweighed > 0}
    <p class="small quiet">Not counted: {counted(unweighed, "resource")} of unknown size.</p>
  {/if}
</Part>

<style>
.bar {
  display: flex;
  gap: 2px;
  height: 10px;
  overflow: hidden;
  border-radius: 3px;
}

.bar span {
  min-width: 2px;
}

.line {
  line-height: 24px;
}

button,
.alone {
  margin-left: auto;
  white-space: nowrap;
}

button,
button:hover {
  min-height: 24px;
  padding: 0;
  border: 0;
  background: none;
  color: var(--link);
  font-weight: 400;
}

button:hover {
  text-decoration: underline;
}
</style>
