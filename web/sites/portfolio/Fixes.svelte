<script lang="ts">
import type { Fix } from "../../../worker/model/catalogue/finding.ts";
import { counted } from "../../../worker/model/text.ts";
import Heading from "../../ui/Heading.svelte";
import { parameter, selection } from "../address.ts";
import Choice from "../controls/Choice.svelte";
import CsvLink from "../controls/CsvLink.svelte";
import Listed from "../controls/Listed.svelte";
import CheckLine from "../findings/CheckLine.svelte";
import { List } from "../live.svelte.ts";
import { CATEGORY_LABELS } from "../words.ts";
import SelectionBar from "./SelectionBar.svelte";

const query = $derived({ ...selection(), category: parameter("category") });
const owner = $derived(parameter("owner"));
const list = new List<Fix>(
  () => "/fixes",
  () => query,
);
</script>

<Heading
  title={owner ? `To fix for ${owner}` : "To fix"}
  about="The failed checks of each site’s latest scan. Those that would add most to its score come first."
/>
<SelectionBar />
<section class="card" aria-label="Failed checks">
  <header>
    <h2 class="grow">{list.value ? counted(list.value.total, "failed check") : "Failed checks"}</h2>
    <Choice name="category" label="Category" any="Any category" choices={Object.entries(CATEGORY_LABELS)} />
    <CsvLink route="/fixes" query={{ ...query, format: "csv" }} />
  </header>
  <Listed {list} empty={{ title: "Nothing to fix", text: "No graded site among these fails a check." }}>
    {#snippet children(fixes)}
      {#each fixes as { site, scan, gain, check } (`${site.id} ${check.id}`)}
        {const remark = $derived([site.name, !owner && site.owner].filter(Boolean).join(" · "))}
        <CheckLine {check} {site} {scan} {remark} points="+{gain.toFixed(1)}" />
      {/each}
    {/snippet}
  </Listed>
</section>
