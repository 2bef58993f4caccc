<script lang="ts">
import type { PortfolioSlice } from "../../../worker/model/catalogue/portfolio.ts";
import Change from "../../grades/Change.svelte";
import { hrefWith, withQuery } from "../../services/router.svelte.ts";
import { countColumn, type TableColumn } from "../../ui/lists/columns.ts";
import ListTable from "../../ui/lists/ListTable.svelte";
import { selection } from "../address.ts";
import Grade from "../grades/Grade.svelte";
import { NORMALISED_COLUMNS } from "../grades/grade-columns.ts";
import { loadList } from "../requests.svelte.ts";
import { capitalised } from "../words.ts";

const { by }: { by: string } = $props();
const list = loadList<PortfolioSlice>(() => withQuery("/slices", { ...selection(), by }));
const columns: TableColumn<PortfolioSlice>[] = $derived([
  { label: capitalised(by), class: "main clip", cell: name },
  countColumn("Sites", ({ sites }) => sites),
  { label: "Score", class: "middle", cell: score },
  { label: "Change", class: "end hide-phone", cell: change },
  ...NORMALISED_COLUMNS,
  countColumn("Broken", ({ broken }) => broken, { class: "hide-phone" }),
  { label: "What to fix", labelHidden: true, cell: fixes },
]);
</script>

{#snippet name({ value }: PortfolioSlice)}
  <a class="name" href={hrefWith({ [by]: value, by: undefined })}>{value || `No ${by}`}</a>
{/snippet}

{#snippet score(slice: PortfolioSlice)}
  <Grade grade={slice.normalised} />
{/snippet}

{#snippet change(slice: PortfolioSlice)}
  <Change by={slice.change} />
{/snippet}

{#snippet fixes({ value }: PortfolioSlice)}
  <a href={withQuery("/sites/fixes", { ...selection(), [by]: value })}>To fix</a>
{/snippet}

<ListTable {list} empty={{ title: "No site matches" }} label="Sites by {by}" {columns} />
