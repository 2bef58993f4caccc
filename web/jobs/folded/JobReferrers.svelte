<script lang="ts">
import type { Referrer } from "../../../worker/model/rules/finding.ts";
import { counted } from "../../../worker/model/text.ts";
import PageLine from "../../explorer/panels/parts/PageLine.svelte";
import { Load } from "../../services/load.svelte.ts";
import { LARGEST_PAGE, type ListResponse } from "../../services/paged-list.svelte.ts";
import LongList from "../../ui/lists/LongList.svelte";
import { routeOf } from "../address.ts";

const { id, url }: { id: string; url: string } = $props();
// The server reads the whole site for each request, so we ask once, for as many as it gives.
const list = new Load<ListResponse<Referrer>>(
  () => routeOf(id, "referrers", { url, limit: String(LARGEST_PAGE) }),
  { retry: true },
);
</script>

{#if list.value}
  {const { items, total } = $derived(list.value)}
  <p class="small quiet">
    From {counted(total, "page")}{total > items.length ? ", of which these came first" : ""}
  </p>
  <LongList {items} first={10}>
    {#snippet row({ url, line, text })}
      <PageLine {url} note={text && `“${text}”`} end="line {line}" />
    {/snippet}
  </LongList>
{:else}
  <p class="quiet" role="status">{list.problem?.detail ?? "Reading every page’s links…"}</p>
{/if}
