<script lang="ts">
import type { CatalogueSearch } from "../../../worker/model/catalogue/search.ts";
import Sparkline from "../../charts/Sparkline.svelte";
import { openDialog } from "../../ui/dialogs/open.ts";
import Heading from "../../ui/Heading.svelte";
import Button from "../../ui/icons/Button.svelte";
import { countColumn, type TableColumn } from "../../ui/lists/columns.ts";
import ListTable from "../../ui/lists/ListTable.svelte";
import { loadList } from "../requests.svelte.ts";
import { describeSearch } from "../words.ts";
import SearchDialog from "./SearchDialog.svelte";

const EMPTY = {
  title: "Where does the old name still appear?",
  text: "Search once, or save a search to run with every scan and watch its count go down to zero.",
};

const list = loadList<CatalogueSearch>(() => "/audits");
const columns: TableColumn<CatalogueSearch>[] = [
  { label: "Search", class: "main", cell: name },
  { label: "Trend", class: "hide-phone", cell: trend },
  countColumn("Pages", ({ found }) => found.pages),
  countColumn("Sites", ({ found }) => found.sites),
];
</script>

{#snippet name(audit: CatalogueSearch)}
  <div class="row">
    <a class="name clip" href="/sites/audits/{audit.id}">{audit.name}</a>
    {#if audit.saved}
      <span class="badge quiet">Saved</span>
    {/if}
    {#if audit.progress.pending > 0}
      <span class="badge info">Searching</span>
    {:else if audit.progress.partial + audit.progress.failed > 0}
      <span class="badge warning">Incomplete</span>
    {/if}
  </div>
  <p class="small quiet clip">{describeSearch(audit)}</p>
{/snippet}

{#snippet trend({ history }: CatalogueSearch)}
  <Sparkline values={history.map(({ pages }) => pages)} />
{/snippet}

<Heading
  title="Searches"
  about="Find pages across your sites by text, regular expression, CSS selector or resource URL."
>
  <Button icon="plus" label="New search" class="primary" onclick={() => openDialog(SearchDialog, {})} />
</Heading>
<div class="card">
  <ListTable {list} empty={EMPTY} label="Searches" {columns} />
</div>
