<!-- @component The findings that the address asks for. Those of one site can be narrowed to a cause, or to one thing that is set aside. -->
<script lang="ts">
import type { SiteFinding } from "../../../worker/model/catalogue/finding.ts";
import { hrefWith, parameter, withQuery } from "../../services/router.svelte.ts";
import ListView from "../../ui/lists/ListView.svelte";
import { selection } from "../address.ts";
import Choice from "../controls/Choice.svelte";
import Search from "../controls/Search.svelte";
import { loadList } from "../requests.svelte.ts";
import { capitalised } from "../words.ts";
import FindingLine from "./FindingLine.svelte";
import FindingsHeader from "./FindingsHeader.svelte";

const STATES = ["suspect", "confirmed", "flaky", "cleared"];

const { site }: { site?: number } = $props();
const route = $derived(site === undefined ? "/findings" : `/${site}/findings`);
const change = $derived(parameter("change") ?? "open");
const kind = $derived(parameter("kind"));
const aside = $derived(site === undefined ? undefined : parameter("aside"));
const shape = $derived(site !== undefined && kind ? parameter("shape") : undefined);
const typed = $derived(parameter("find"));
const query = $derived({
  ...(site === undefined ? { ...selection(), url: typed } : { text: typed, aside }),
  ...(shape && { shape, subject: parameter("subject") }),
  change,
  latest: parameter("latest"),
  state: parameter("state"),
  kind,
});
// A search of many sites reads all their findings.
const isSlow = $derived(site === undefined && typed !== undefined);
const list = loadList<SiteFinding>(
  () => withQuery(route, query),
  () => isSlow,
);
</script>

<FindingsHeader current={aside ? "aside" : change} count={list.total} {route} {query}>
  <Search name="find" label={site === undefined ? "Search addresses" : "Search findings"} />
  {#if change === "mended"}
    <Choice
      name="latest"
      label="Mended when"
      any="In the last 90 days"
      choices={[["true", "Since the scan before"]]}
    />
  {/if}
  <Choice
    name="state"
    label="State"
    any="Any state"
    choices={STATES.map((each) => [each, capitalised(each)])}
  />
</FindingsHeader>
{#if aside}
  <p class="narrowed">
    These are set aside, so they cost no points.
    <a href={hrefWith({ change: "aside", aside: undefined })}>All that is set aside</a>
  </p>
{:else if shape}
  <p class="narrowed">
    These are the findings of one cause.
    <a href={hrefWith({ shape: undefined, subject: undefined })}>All of this kind</a>
  </p>
{/if}
<ListView
  {list}
  empty={{
    title: `No ${aside ? "such" : change} findings`,
    text: query.state || kind || typed ? "None passes these filters." : undefined,
  }}
>
  {#each list.items as finding (finding.id)}
    <FindingLine {finding} named={site === undefined} isAside={aside !== undefined} />
  {/each}
</ListView>

<style>
.narrowed {
  padding: var(--space-2) var(--space-4);
  border-bottom: var(--border);
}
</style>
