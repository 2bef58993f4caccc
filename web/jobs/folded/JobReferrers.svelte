<script lang="ts">
import type { Referrer } from "../../../worker/model/rules/finding.ts";
import { counted } from "../../../worker/model/text.ts";
import LongList from "../../ui/lists/LongList.svelte";
import { routeOf } from "../address.ts";
import { Poll } from "../poll.svelte.ts";
import type { FoldedExploration } from "./folded-exploration.svelte.ts";
import PageLine from "./PageLine.svelte";

/** Each request reads the whole site, so one asks for all that it may. */
const LIMIT = "1000";

const { site, id, url }: { site: FoldedExploration; id: string; url: string } = $props();
const list = new Poll<{ items: Referrer[]; total: number }>(() =>
  routeOf(id, "referrers", { url, limit: LIMIT }),
);
</script>

{#if list.value}
  {const { items, total } = $derived(list.value)}
  <p class="small quiet">
    From {counted(total, "page")}{total > items.length ? ", of which these came first" : ""}
  </p>
  <LongList {items} first={10}>
    {#snippet row({ url, line, text })}
      <PageLine {site} {url} note={text} end="line {line}" />
    {/snippet}
  </LongList>
{:else}
  <p class="quiet" role="status">{list.problem?.detail ?? "Reading every page’s links…"}</p>
{/if}
