<!-- @component Who looks after a site, and how it is scanned and graded. -->
<script lang="ts">
import type { NamedProfile } from "../../../worker/model/catalogue/portfolio.ts";
import type { ListResponse } from "../../services/paged-list.svelte.ts";
import InputField from "../../ui/forms/InputField.svelte";
import SelectField from "../../ui/forms/SelectField.svelte";
import { loadFresh, loadSlices } from "../requests.svelte.ts";
import type { SiteSettings } from "./site-form.ts";

const SCHEDULES = ["daily", "weekly", "monthly", "6h"];

let { settings = $bindable() }: { settings: SiteSettings } = $props();
const id = $props.id();
const profiles = loadFresh<ListResponse<NamedProfile>>(() => "/profiles");
const owners = loadSlices("owner");
const choices = $derived(
  (profiles.value?.items ?? [{ name: settings.profile }]).map(({ name }): [string, string] => [name, name]),
);
</script>

<div class="fields">
  <InputField label="Owner" list="{id}-owners" maxlength={200} bind:value={settings.owner} />
  <InputField label="Tags" placeholder="brand, shop" bind:value={settings.tags} />
</div>
<div class="fields">
  <SelectField label="Health profile" {choices} bind:value={settings.profile} />
  <InputField
    label="Schedule"
    list="{id}-schedules"
    placeholder="Only on request"
    bind:value={settings.every}
  />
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
