<script lang="ts">
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import { selection, withQuery } from "../address.ts";
import { type Items, Live } from "../live.svelte.ts";
import SiteRow from "./SiteRow.svelte";

const { parent }: { parent: number } = $props();
const versions = new Live<Items<CatalogueSite>>(() => withQuery("", { ...selection(), parent, limit: 1000 }));
</script>

{#each versions.value?.items ?? [] as site (site.id)}
  <SiteRow {site} nested />
{:else}
  {#if versions.problem || versions.value}
    <tr>
      <td colspan="3" class="quiet">
        {versions.problem?.detail ?? "None of its versions passes these filters."}
      </td>
    </tr>
  {/if}
{/each}
