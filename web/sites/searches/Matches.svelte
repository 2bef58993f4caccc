<script lang="ts">
import type { CatalogueSearch, MatchedPage } from "../../../worker/model/catalogue/search.ts";
import { withQuery } from "../../services/router.svelte.ts";
import ExternalLink from "../../ui/ExternalLink.svelte";
import { joinDetails } from "../../ui/format.ts";
import { countColumn, type TableColumn } from "../../ui/lists/columns.ts";
import ListView from "../../ui/lists/ListView.svelte";
import Table from "../../ui/lists/Table.svelte";
import { loadList } from "../requests.svelte.ts";
import { pathIn } from "../words.ts";

const { audit, site }: { audit: CatalogueSearch; site: string | undefined } = $props();
const list = loadList<MatchedPage>(() => withQuery(`/audits/${audit.id}/matches`, { site }));
const empty = $derived(noMatches(audit));
const columns: TableColumn<MatchedPage>[] = [
  { label: "Page", class: "where", cell: where },
  { label: "Snippets", cell: excerpts },
  countColumn("Matches", ({ count }) => count, { width: 76, class: "hide-phone" }),
];

function noMatches({ progress, saved }: CatalogueSearch): { title: string; text: string } {
  const { pending, searched, partial, failed } = progress;
  if (pending > 0) return { title: "Nothing found yet", text: "A site’s matches appear when its scan ends." };
  if (searched === 0 && failed > 0)
    return { title: "No site could be searched", text: "The Sites tab says why." };
  if (searched === 0) {
    const when = saved ? "It runs with the next scan of a site that it covers" : "It waits for no scan";
    return { title: "No site has been searched", text: `${when}. A list of URLs is never searched.` };
  }
  const text =
    partial > 0
      ? "Not among the pages that could be read. The Sites tab says what was missed."
      : "Not on any site that could be searched.";
  return { title: "No page matches", text };
}

/**
 * Splits a snippet so that every second piece is the text that was searched for. A regular expression's
 * matches are not marked: it is written for RE2, and the browser could read it differently or never finish.
 */
function pieces(snippet: string, { kind, query, matchCase }: CatalogueSearch): string[] {
  if (kind !== "text" && kind !== "resource") return [snippet];
  const literal = query.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return snippet.split(new RegExp(`(${literal})`, matchCase ? "" : "i"));
}
</script>

{#snippet where({ url, site }: MatchedPage)}
  <p class="clip"><ExternalLink {url} text={pathIn(site, url)} /></p>
  <p class="small quiet clip">{joinDetails(site.name, site.owner)}</p>
{/snippet}

{#snippet excerpts({ snippets }: MatchedPage)}
  {#each snippets as snippet}
    <p class="breakable snippet">
      {#each pieces(snippet, audit) as piece, at}
        {#if at % 2}
          <mark>{piece}</mark>
        {:else}
          {piece}
        {/if}
      {/each}
    </p>
  {/each}
{/snippet}

<ListView {list} {empty}>
  <div><Table label="Matching pages" {columns} rows={list.items} /></div>
</ListView>

<style>
div :global(table) {
  table-layout: fixed;
}

div :global(td) {
  vertical-align: top;
}

div :global(th.where) {
  width: 30%;
}

.snippet {
  margin-bottom: var(--space-1);
  white-space: normal;
}

mark {
  border-radius: 3px;
  background: color-mix(in srgb, var(--series-3) 24%, transparent);
  color: inherit;
  font-weight: 600;
}

/* On a phone, a page's snippets go below its address. */
@container page (width <= 47.5rem) {
  div :global(thead) {
    display: none;
  }

  div :global(tr td:not(.hide-phone)) {
    display: block;
    height: auto;
    padding-inline: var(--space-4);
  }

  div :global(td.where) {
    border-bottom: 0;
  }
}
</style>
