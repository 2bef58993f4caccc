<script lang="ts">
import type { PortfolioSlice } from "../../../worker/model/catalogue/portfolio.ts";
import { formatCount } from "../../ui/format.ts";
import { hrefWith, selection, withQuery } from "../address.ts";
import ListTable from "../controls/ListTable.svelte";
import Change from "../grades/Change.svelte";
import Grade from "../grades/Grade.svelte";
import GradeCells from "../grades/GradeCells.svelte";
import { List } from "../live.svelte.ts";
import { capitalised } from "../words.ts";

const { by }: { by: string } = $props();
const list = new List<PortfolioSlice>(
  () => "/slices",
  () => ({ ...selection(), by }),
);
</script>

<ListTable {list} empty={{ title: "No site matches" }}>
  {#snippet headings()}
    <th>{capitalised(by)}</th>
    <th class="number">Sites</th>
    <th class="middle">Score</th>
    <th class="number extra">Change</th>
    <GradeCells />
    <th class="number extra">Broken</th>
    <th><span class="spoken">What to fix</span></th>
  {/snippet}
  {#snippet cells(slice)}
    <td class="main clip">
      <a class="name" href={hrefWith({ [by]: slice.value, by: undefined })}>{slice.value || `No ${by}`}</a>
    </td>
    <td class="number">{formatCount(slice.sites)}</td>
    <td class="middle"><Grade grade={slice.normalised} strong /></td>
    <td class="number extra"><Change by={slice.change} /></td>
    <GradeCells grades={slice.grades} />
    <td class="number extra">{formatCount(slice.broken)}</td>
    <td><a href={withQuery("/sites/fixes", { ...selection(), [by]: slice.value })}>To fix</a></td>
  {/snippet}
</ListTable>
