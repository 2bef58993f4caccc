<script lang="ts">
import { untrack } from "svelte";
import type { Portfolio } from "../../../worker/model/catalogue/portfolio.ts";
import { counted } from "../../../worker/model/text.ts";
import type { ListResponse } from "../../services/paged-list.svelte.ts";
import { hrefWith, withQuery } from "../../services/router.svelte.ts";
import { session } from "../../services/session.svelte.ts";
import { formatCount } from "../../ui/format.ts";
import Heading from "../../ui/Heading.svelte";
import Loaded from "../../ui/Loaded.svelte";
import { selection } from "../address.ts";
import AddButtons from "../catalogue/AddButtons.svelte";
import SelectionBar from "../controls/SelectionBar.svelte";
import { loadFresh, loadLive } from "../requests.svelte.ts";
import Ranking from "./Ranking.svelte";
import Summary from "./Summary.svelte";
import Welcome from "./Welcome.svelte";

const portfolio = loadLive<Portfolio>(() => withQuery("/portfolio", selection()));
const archived = loadFresh<ListResponse<unknown>>(() => "?archived=true&limit=1");
/** Whether the catalogue has no sites at all. It is decided only between requests, since an old answer may be for another selection. */
let isEmpty: boolean | undefined = $state();

$effect(() => {
  if (portfolio.loading || archived.loading) return;
  const isWhole = Object.keys(untrack(selection)).length === 0;
  isEmpty = session.owner && isWhole && portfolio.value?.sites === 0 && archived.value?.total === 0;
});
</script>

{#if isEmpty}
  <Welcome />
{:else if isEmpty === false}
  <Heading title="Portfolio">
    {#snippet about()}
      {#if portfolio.value}
        {const { sites, graded, unreachable, broken } = $derived(portfolio.value)}
        {counted(sites, "site")} · {formatCount(graded)} graded ·
        {#if unreachable > 0}
          <a href={hrefWith({ status: "unreachable" })}>{formatCount(unreachable)} unreachable</a> ·
        {/if}
        {counted(broken, "broken link")}
      {/if}
    {/snippet}
    {#if session.owner}
      <AddButtons />
    {/if}
  </Heading>
  <SelectionBar />
  <Loaded load={portfolio}>
    {#snippet children(value)}
      {#if value.graded > 0}
        <Summary portfolio={value} />
      {/if}
      <Ranking sites={value.sites} />
    {/snippet}
  </Loaded>
{/if}
