<!-- @component Chooses the site that this one is a locale version of. In a large catalogue, a search narrows the choice. -->
<script lang="ts">
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import type { ListResponse } from "../../services/paged-list.svelte.ts";
import { withQuery } from "../../services/router.svelte.ts";
import InputField from "../../ui/forms/InputField.svelte";
import { loadFresh } from "../requests.svelte.ts";

const OFFERED = 50;

let { parent = $bindable(), self }: { parent: number | null; self: number | undefined } = $props();
let words = $state("");
const found = loadFresh<ListResponse<CatalogueSite>>(() => withQuery("", { q: words, limit: OFFERED }));
const chosen = loadFresh<ListResponse<CatalogueSite>>(() =>
  parent === null ? "?limit=1" : `?ids=${parent}`,
);
const others = $derived(
  found.value?.items.filter((site) => site.parent === null && ![self, parent].includes(site.id)) ?? [],
);
const name = $derived(chosen.value?.items.find(({ id }) => id === parent)?.name ?? `Site ${parent}`);
</script>

<div class="fields">
  <label class="field">
    Locale version of
    <select bind:value={parent}>
      <option value={null}>No other site</option>
      {#if parent !== null}
        <option value={parent}>{name}</option>
      {/if}
      {#each others as site (site.id)}
        <option value={site.id}>{site.name}</option>
      {/each}
    </select>
  </label>
  {#if words || (found.value?.total ?? 0) > OFFERED}
    <InputField
      label="Narrow that list"
      type="search"
      maxlength={200}
      placeholder="Part of a name"
      bind:value={words}
    />
  {/if}
</div>
