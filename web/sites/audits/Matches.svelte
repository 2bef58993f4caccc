<script lang="ts">
import type { CatalogueSearch, MatchedPage } from "../../../worker/model/catalogue/search.ts";
import ExternalLink from "../../ui/ExternalLink.svelte";
import { formatCount } from "../../ui/format.ts";
import Listed from "../controls/Listed.svelte";
import { List } from "../live.svelte.ts";
import { pathOn } from "../words.ts";
import { pieces } from "./snippet.ts";

const { audit, site }: { audit: CatalogueSearch; site: string | undefined } = $props();
const list = new List<MatchedPage>(
  () => `/audits/${audit.id}/matches`,
  () => ({ site }),
);
const empty = $derived(
  audit.progress.pending > 0 || audit.progress.searched === 0
    ? { title: "Nothing found yet", text: "A site’s matches appear when its scan ends." }
    : { title: "No page matches", text: "Not on any site that could be searched." },
);
</script>

<Listed {list} {empty}>
  {#snippet children(pages)}
    <table>
      <thead>
        <tr>
          <th class="where">Page</th>
          <th>Snippets</th>
          <th class="number count">Matches</th>
        </tr>
      </thead>
      <tbody>
        {#each pages as page}
          <tr>
            <td>
              <p class="clip"><ExternalLink url={page.url} text={pathOn(page.site.url, page.url)} /></p>
              <p class="small quiet clip">{[page.site.name, page.site.owner].filter(Boolean).join(" · ")}</p>
            </td>
            <td>
              {#each page.snippets as snippet}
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
            </td>
            <td class="number">{formatCount(page.count)}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/snippet}
</Listed>

<style>
table {
  table-layout: fixed;
}

td {
  vertical-align: top;
}

.where {
  width: 30%;
}

.count {
  width: 76px;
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

@media (width <= 760px) {
  thead,
  .number {
    display: none;
  }

  tr td:not(.number) {
    display: block;
    padding-inline: var(--space-4);
  }

  tr td:nth-child(2) {
    border-top: 0;
  }
}
</style>
