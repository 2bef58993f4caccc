<!-- @component The findings of one site, or without `site` those of the sites that the address selects. -->
<script lang="ts">
import type { SiteFinding } from "../../../worker/model/catalogue/finding.ts";
import { RULES } from "../../../worker/model/rules/table.ts";
import { hrefWith, parameter, withQuery } from "../../services/router.svelte.ts";
import Heading from "../../ui/Heading.svelte";
import ListView from "../../ui/lists/ListView.svelte";
import Tabs from "../../ui/Tabs.svelte";
import { selection } from "../address.ts";
import Choice from "../controls/Choice.svelte";
import CsvLink from "../controls/CsvLink.svelte";
import SelectionBar from "../controls/SelectionBar.svelte";
import { loadList } from "../requests.svelte.ts";
import { capitalised } from "../words.ts";
import FindingLine from "./FindingLine.svelte";

const CHANGES = ["open", "new", "standing", "mended"];
const KINDS = RULES.filter(({ partOf }) => !partOf).map(({ id, label }): [string, string] => [id, label]);
const STATES = ["suspect", "confirmed", "flaky", "cleared"];

const { site }: { site?: number } = $props();
const route = $derived(site === undefined ? "/findings" : `/${site}/findings`);
const change = $derived(parameter("change") ?? "open");
const query = $derived({
  ...(site === undefined && selection()),
  change,
  latest: parameter("latest"),
  state: parameter("state"),
  kind: parameter("kind"),
});
const list = loadList<SiteFinding>(() => withQuery(route, query));
const tabs = $derived(
  CHANGES.map((each) => ({
    label: capitalised(each),
    href: hrefWith({ change: each }),
    current: each === change,
    count: each === change ? list.total : undefined,
  })),
);
</script>

{#if site === undefined}
  <Heading
    title="Findings"
    about="Broken links and other faults, one address at a time. Errors come first."
  />
  <SelectionBar />
{/if}
<section class="card" aria-label="Findings">
  <header>
    <div class="grow"><Tabs label="Change" {tabs} /></div>
    {#if change === "mended"}
      <Choice
        name="latest"
        label="Mended when"
        any="In the last 90 days"
        choices={[["true", "Since the scan before"]]}
      />
    {/if}
    <Choice name="kind" label="Kind" any="Any kind" choices={KINDS} />
    <Choice
      name="state"
      label="State"
      any="Any state"
      choices={STATES.map((each) => [each, capitalised(each)])}
    />
    <CsvLink {route} query={{ ...query, format: "csv" }} />
  </header>
  <ListView
    {list}
    empty={{
      title: `No ${change} findings`,
      text: query.state || query.kind ? "None passes these filters." : undefined,
    }}
  >
    {#each list.items as finding (finding.id)}
      <FindingLine {finding} named={site === undefined} />
    {/each}
  </ListView>
</section>
