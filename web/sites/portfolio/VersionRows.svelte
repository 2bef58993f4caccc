<!-- @component The rows of a site's locale versions, which are fetched when they are first shown. -->
<script lang="ts">
import type { Snippet } from "svelte";
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import { LARGEST_PAGE, type ListResponse } from "../../services/paged-list.svelte.ts";
import { withQuery } from "../../services/router.svelte.ts";
import { selection } from "../address.ts";
import { loadLive } from "../requests.svelte.ts";

const { parent, row }: { parent: number; row: Snippet<[CatalogueSite]> } = $props();
const versions = loadLive<ListResponse<CatalogueSite>>(() =>
  withQuery("", { ...selection(), parent, limit: LARGEST_PAGE }),
);
</script>

{#each versions.value?.items ?? [] as site (site.id)}
  {@render row(site)}
{:else}
  {#if versions.problem || versions.value}
    <tr>
      <td colspan="3" class="quiet padded">
        {versions.problem?.detail ?? "None of its versions passes these filters."}
      </td>
    </tr>
  {/if}
{/each}
