<script lang="ts">
import type { SearchedSite } from "../../../worker/model/catalogue/search.ts";
import { formatCount } from "../../ui/format.ts";
import { hrefWith } from "../address.ts";
import ListTable from "../controls/ListTable.svelte";
import When from "../controls/When.svelte";
import { List } from "../live.svelte.ts";

const { route }: { route: string } = $props();
const list = new List<SearchedSite>(() => `${route}/sites`);
</script>

<ListTable {list} empty={{ title: "No site has been searched yet" }}>
  {#snippet headings()}
    <th>Site</th>
    <th class="extra">Owner</th>
    <th class="number">Pages</th>
    <th class="number extra">Matches</th>
    <th class="number">Searched</th>
  {/snippet}
  {#snippet cells({ site, pages, matches, pending, searchedAt, error })}
    <td class="main clip" title={error}>
      <a class="name" href={hrefWith({ site: site.id, by: undefined })}>{site.name}</a>
      <span class="small error">{error}</span>
    </td>
    <td class="extra quiet">{site.owner ?? "–"}</td>
    <td class="number">{formatCount(pages)}</td>
    <td class="number extra">{formatCount(matches)}</td>
    <td class="number small quiet">
      {#if pending}
        <span class="badge info">Searching</span>
      {:else if searchedAt}
        <When at={searchedAt} />
      {:else}
        Never
      {/if}
    </td>
  {/snippet}
</ListTable>
