<script lang="ts">
import type { SearchedSite } from "../../../worker/model/catalogue/search.ts";
import { hrefWith } from "../../services/router.svelte.ts";
import { countColumn, type TableColumn } from "../../ui/lists/columns.ts";
import ListTable from "../../ui/lists/ListTable.svelte";
import When from "../controls/When.svelte";
import { loadList } from "../requests.svelte.ts";

const { route }: { route: string } = $props();
const list = loadList<SearchedSite>(() => `${route}/sites`);
const columns: TableColumn<SearchedSite>[] = [
  { label: "Site", class: "main", cell: name },
  { label: "Owner", class: "hide-phone quiet", text: ({ site }) => site.owner ?? "–" },
  countColumn("Pages", ({ pages }) => pages),
  countColumn("Matches", ({ matches }) => matches, { class: "hide-phone" }),
  { label: "Searched", class: "end small quiet", cell: searched },
];
</script>

{#snippet name({ site, error, partial }: SearchedSite)}
  <p class="clip" title={error}>
    <a class="name" href={hrefWith({ site: site.id, by: undefined })}>{site.name}</a>
    <span class="small error">{error}</span>
  </p>
  {#if partial && !error}
    <p class="small warning clip" title={partial}>Searched only in part. {partial}</p>
  {/if}
{/snippet}

{#snippet searched({ pending, searchedAt }: SearchedSite)}
  {#if pending}
    <span class="badge info">Searching</span>
  {:else}
    <When at={searchedAt} />
  {/if}
{/snippet}

<ListTable {list} empty={{ title: "No site has been searched yet" }} label="Searched sites" {columns} />
