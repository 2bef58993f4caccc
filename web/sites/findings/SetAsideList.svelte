<!-- @component What is set aside on one site, or without `site` on the sites that the address selects. -->
<script lang="ts">
import type { SetAside } from "../../../worker/model/catalogue/set-aside.ts";
import { parameter, withQuery } from "../../services/router.svelte.ts";
import { session } from "../../services/session.svelte.ts";
import ListView from "../../ui/lists/ListView.svelte";
import { selection } from "../address.ts";
import { loadList } from "../requests.svelte.ts";
import FindingsHeader from "./FindingsHeader.svelte";
import SetAsideLine from "./SetAsideLine.svelte";

const { site }: { site?: number } = $props();
const route = $derived(site === undefined ? "/set-aside" : `/${site}/set-aside`);
const query = $derived({ ...(site === undefined && selection()), kind: parameter("kind") });
const list = loadList<SetAside>(() => withQuery(route, query));
const HOW = "Open a finding, a cause or a failed rule, and press “Set aside”. It then costs no points.";
const how = $derived(session.owner ? HOW : "Whoever runs this dashboard can set a finding aside for you.");
</script>

<FindingsHeader current="aside" count={list.total} {route} {query} />
<ListView
  {list}
  empty={{ title: "Nothing is set aside", text: query.kind ? "Nothing of this kind is." : how }}
>
  {#each list.items as aside (aside.id)}
    <SetAsideLine {aside} named={site === undefined} />
  {/each}
</ListView>
