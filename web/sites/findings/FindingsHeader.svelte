<!-- @component The tabs above the findings and above what is set aside, and then the filters of the list that is shown. -->
<script lang="ts">
import type { Snippet } from "svelte";
import { RULES } from "../../../worker/model/rules/table.ts";
import { hrefWith, type QueryParameters } from "../../services/router.svelte.ts";
import Tabs from "../../ui/Tabs.svelte";
import Choice from "../controls/Choice.svelte";
import CsvLink from "../controls/CsvLink.svelte";

const TABS = { open: "Open", new: "New", standing: "Standing", mended: "Mended", aside: "Set aside" };
const KINDS = RULES.filter(({ partOf }) => !partOf).map(({ id, label }): [string, string] => [id, label]);

interface Props {
  current: string;
  count: number;
  route: string;
  query: QueryParameters;
  children?: Snippet;
}

const { current, count, route, query, children }: Props = $props();
const tabs = $derived(
  Object.entries(TABS).map(([change, label]) => ({
    label,
    href: hrefWith({ change, aside: undefined }),
    current: change === current,
    count: change === current ? count : undefined,
  })),
);
</script>

<header>
  <div class="tabs"><Tabs label="Change" {tabs} /></div>
  {@render children?.()}
  <Choice name="kind" label="Kind" any="Any kind" choices={KINDS} />
  <CsvLink {route} query={{ ...query, format: "csv" }} />
</header>

<style>
.tabs {
  flex: 1 1 auto;
}

.tabs :global(nav) {
  flex-wrap: wrap;
}
</style>
