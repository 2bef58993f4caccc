<!-- @component Chooses the sites that a screen is about, in the address. -->
<script lang="ts">
import type { Slicing } from "../../../worker/model/catalogue/portfolio.ts";
import { session } from "../../services/session.svelte.ts";
import { selection, withoutSelection } from "../address.ts";
import { loadSlices } from "../requests.svelte.ts";
import { sliceChoices } from "../words.ts";
import Choice from "./Choice.svelte";
import Search from "./Search.svelte";

const SLICINGS: Slicing[] = ["owner", "tag", "locale", "profile"];
const STATUSES: [string, string][] = [
  ["graded", "Graded"],
  ["unscanned", "Not yet scanned"],
  ["unreachable", "Unreachable"],
  ["failed", "Scan failed"],
];

/** A read-only link shows the sites of one owner. */
const facets = SLICINGS.filter((by) => session.owner || by !== "owner").map((by) => ({
  by,
  slices: loadSlices(by),
}));

const isFiltered = $derived(Object.keys(selection()).some((name) => name !== "q"));
/** On a phone the filters would take half the screen, so they are folded until one is wanted or in use. */
let isOpen = $derived(isFiltered);
</script>

<search class={["row wrap", { folded: !isOpen }]}>
  <Search name="q" label="Search sites" />
  <button type="button" class="filters" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
    Filters
  </button>
  {#each facets as { by, slices } (by)}
    <Choice name={by} choices={sliceChoices(by, slices.value?.items)} />
  {/each}
  <Choice name="status" choices={STATUSES} />
  <Choice name="archived" any="Active" choices={[["true", "Archived"]]} />
  {#if Object.keys(selection()).length > 0}
    <a class="button plain" href={withoutSelection()}>Clear</a>
  {/if}
</search>

<style>
@media (width > 760px) {
  .filters {
    display: none;
  }
}

@media (width <= 760px) {
  search > :global(input) {
    flex: 1 1 70%;
    min-width: 0;
  }

  .folded > :global(select) {
    display: none;
  }

  search > :global(select) {
    flex: 1 1 28%;
    max-width: none;
  }
}
</style>
