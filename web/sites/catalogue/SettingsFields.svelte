<!-- @component Who looks after a site, and how it is scanned and graded. -->
<script lang="ts">
import type { NamedProfile } from "../../../worker/model/catalogue/portfolio.ts";
import type { ListResponse } from "../../services/paged-list.svelte.ts";
import { loadFresh, loadSlices } from "../loads.ts";
import type { SiteSettings } from "./site-form.ts";

const SCHEDULES = ["daily", "weekly", "monthly", "6h"];

let { settings = $bindable() }: { settings: SiteSettings } = $props();
const id = $props.id();
const profiles = loadFresh<ListResponse<NamedProfile>>(() => "/profiles");
const owners = loadSlices("owner");
</script>

<div class="fields">
  <label class="field">Owner <input list="{id}-owners" maxlength="200" bind:value={settings.owner}></label>
  <label class="field">Tags <input placeholder="brand, shop" bind:value={settings.tags}></label>
</div>
<div class="fields">
  <label class="field">
    Health profile
    <select bind:value={settings.profile}>
      {#each profiles.value?.items ?? [{ name: settings.profile }] as { name } (name)}
        <option>{name}</option>
      {/each}
    </select>
  </label>
  <label class="field"
    >Schedule <input list="{id}-schedules" placeholder="Only on request" bind:value={settings.every}></label
  >
</div>
<datalist id="{id}-owners">
  {#each owners.value?.items ?? [] as { value } (value)}
    <option {value}></option>
  {/each}
</datalist>
<datalist id="{id}-schedules">
  {#each SCHEDULES as value (value)}
    <option {value}></option>
  {/each}
</datalist>
