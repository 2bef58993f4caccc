<!-- @component What a page says of itself, and whether a search engine would index it. -->
<script lang="ts">
import type { GraphNode } from "../../../../worker/model/graph/graph.ts";
import { type IndexingObstacle, whyNotIndexable } from "../../../../worker/model/graph/not-indexable.ts";
import { directionOf } from "../../../layout/writing.ts";
import ExternalLink from "../../../ui/ExternalLink.svelte";
import { formatCount } from "../../../ui/format.ts";
import { getExploration } from "../../state/exploration.svelte.ts";
import Disclosure from "../parts/Disclosure.svelte";
import PageButton from "../parts/PageButton.svelte";
import PageList from "../parts/PageList.svelte";
import Part from "../parts/Part.svelte";

const REASONS: Record<IndexingObstacle, string> = {
  status: "It did not answer 200 OK.",
  noindex: "It asks not to be indexed, with noindex.",
  copy: "Its text is that of another page.",
  canonical: "Its canonical link names another address.",
  "not HTML": "It is not an HTML page.",
};

const { node }: { node: GraphNode } = $props();
const exploration = getExploration();
const { graph, lookup } = $derived(exploration);
const why = $derived(whyNotIndexable(node));
const copies = $derived(graph.nodes.filter(({ copyOf }) => copyOf === node.id).map(({ id }) => id));
const original = $derived(graph.nodes[node.copyOf ?? -1]);
const fields = $derived(
  Object.entries({
    Description: node.description,
    H1: node.h1,
    Language: node.lang,
    Words: node.words?.toLocaleString("en"),
    Modified: node.lastmod,
    Rank: node.rank === undefined ? undefined : `${node.rank.toFixed(2)} × the average page’s`,
  }).filter(([, value]) => value !== undefined),
);
</script>

{#if node.indexable !== undefined}
  <Part title="Search engines" note={why ? "Not indexable" : "Indexable"}>
    {#if why}
      <p>{REASONS[why]}</p>
    {/if}
    {#if original}
      <div class="info"><PageButton id={original.id} label="A copy of {lookup.path(original.url)}" /></div>
    {/if}
    <dl>
      {#each fields as [name, value] (name)}
        <dt class="quiet">{name}</dt>
        <dd class="breakable" dir={directionOf(value ?? "")}>{value}</dd>
      {/each}
      {#if node.canonical}
        <dt class="quiet">Canonical</dt>
        <dd class="breakable">
          {#if node.canonical === node.url}
            This page
          {:else}
            <ExternalLink url={node.canonical} text={lookup.path(node.canonical)} />
          {/if}
        </dd>
      {/if}
    </dl>
    {#if copies.length > 0}
      <Disclosure label="Copies of this page" note={formatCount(copies.length)}>
        <PageList ids={copies} byPath />
      </Disclosure>
    {/if}
  </Part>
{/if}

<style>
dl {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: var(--space-1) var(--space-3);
}
</style>
