<!-- @component The summary's list of editions, and of the documents that each language lacks. -->
<script lang="ts">
import type { Edition } from "../../../../worker/model/editions/edition.ts";
import { isOfOneEdition } from "../../../../worker/model/editions/edition.ts";
import { untranslated } from "../../../../worker/model/editions/untranslated.ts";
import { editionKeyOf, pagesInEdition } from "../../../layout/editions.ts";
import ExternalLink from "../../../ui/ExternalLink.svelte";
import { formatCount } from "../../../ui/format.ts";
import LongList from "../../../ui/lists/LongList.svelte";
import Name from "../../../ui/Name.svelte";
import { getExploration } from "../../state/exploration.svelte.ts";
import Disclosure from "../parts/Disclosure.svelte";
import PageList from "../parts/PageList.svelte";
import Part from "../parts/Part.svelte";

const FIRST_EDITIONS = 10;

const exploration = getExploration();
const { graph, editions, edition: chosen, growing, source } = $derived(exploration);
const lacking = $derived(
  growing || isOfOneEdition(graph.graph.options)
    ? []
    : untranslated(editions, graph.nodes).filter(({ lacks }) => lacks.length > 0),
);
/** Otherwise a translation may exist among the pages that were not read. */
const isWhole = $derived(graph.graph.stop === "complete" && source.pageCount === graph.nodes.length);

function toggle(edition: Edition): void {
  exploration.showEdition(edition.id === chosen?.id ? "" : editionKeyOf(edition.id));
}
</script>

{#snippet row(edition: Edition)}
  {const count = $derived(formatCount(pagesInEdition(graph, edition).length))}
  {#if exploration.choosable.includes(edition)}
    <button
      type="button"
      class="item"
      aria-pressed={edition.id === chosen?.id}
      onclick={() => toggle(edition)}
    >
      <Name class="grow" text={edition.name} />
      <span>{count}</span>
    </button>
  {:else}
    <p class="row unread">
      <span class="grow clip"><ExternalLink url={edition.url} text={edition.name} /></span>
      <span class="quiet">{edition.pages > 0 ? count : "Not crawled"}</span>
    </p>
  {/if}
{/snippet}

<Part title="Pages by edition">
  <div><LongList items={editions} first={FIRST_EDITIONS} {row} /></div>
</Part>
{#if lacking.length > 0}
  <Part title={isWhole ? "Missing translations" : "Translations not found"}>
    {#if !isWhole}
      <p class="small quiet">They may be among the pages that the map lacks.</p>
    {/if}
    <div>
      {#each lacking as { edition, documents, lacks } (edition.id)}
        <Disclosure label={edition.name} note="lacks {formatCount(lacks.length)} of {formatCount(documents)}">
          <PageList ids={lacks} />
        </Disclosure>
      {/each}
    </div>
  </Part>
{/if}

<style>
.unread {
  min-height: calc(var(--control) - 4px);
}
</style>
