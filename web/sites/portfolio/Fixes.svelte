<script lang="ts">
import type { Fix } from "../../../worker/model/catalogue/finding.ts";
import type { Portfolio } from "../../../worker/model/catalogue/portfolio.ts";
import { counted } from "../../../worker/model/text.ts";
import { CATEGORY_LABELS } from "../../grades/words.ts";
import { parameter, withQuery } from "../../services/router.svelte.ts";
import { session } from "../../services/session.svelte.ts";
import { joinDetails } from "../../ui/format.ts";
import Heading from "../../ui/Heading.svelte";
import ListView from "../../ui/lists/ListView.svelte";
import { selection } from "../address.ts";
import Choice from "../controls/Choice.svelte";
import CsvLink from "../controls/CsvLink.svelte";
import SelectionBar from "../controls/SelectionBar.svelte";
import RuleLine from "../findings/RuleLine.svelte";
import { loadList, loadLive } from "../requests.svelte.ts";
import ShareButton from "../shares/ShareButton.svelte";
import { noFixes } from "../words.ts";

const query = $derived({ ...selection(), category: parameter("category") });
const owner = $derived(session.owner ? parameter("owner") : session.share?.owner);
const list = loadList<Fix>(() => withQuery("/fixes", query));
const portfolio = loadLive<Portfolio>(() => withQuery("/portfolio", { ...selection(), days: 1 }));
</script>

<Heading
  title={owner ? `To fix for ${owner}` : "To fix"}
  about="The failed rules of each site’s latest scan. Those that would add most to its score come first. Open one for its causes."
>
  {#if owner}
    <ShareButton shows={{ owner, site: null }} />
  {/if}
</Heading>
<SelectionBar />
<section class="card" aria-label="Failed rules">
  <header>
    <h2 class="grow">{list.load.value ? counted(list.total, "failed rule") : "Failed rules"}</h2>
    <Choice name="category" choices={Object.entries(CATEGORY_LABELS)} />
    <CsvLink route="/fixes" query={{ ...query, format: "csv" }} />
  </header>
  <ListView {list} empty={noFixes(portfolio.value)}>
    {#each list.items as { site, scan, gain, check } (`${site.id} ${check.id}`)}
      {const remark = $derived(joinDetails(site.name, !owner && site.owner))}
      <RuleLine {check} {site} {scan} {remark} points="+{gain.toFixed(1)}" unit="gain" />
    {/each}
  </ListView>
</section>
