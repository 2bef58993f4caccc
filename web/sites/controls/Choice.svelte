<!-- @component A drop-down that sets one parameter of the address. -->
<script lang="ts">
import { hrefWith, parameter, router } from "../../services/router.svelte.ts";
import { capitalised } from "../words.ts";

interface Props {
  name: string;
  label?: string;
  /** What it says while the parameter is not set. */
  any?: string;
  choices: [value: string, label: string][];
}

const { name, label = capitalised(name), any = `Any ${name}`, choices }: Props = $props();
const given = $derived(parameter(name));
const known = $derived(choices.find(([value]) => value.toLowerCase() === given?.toLowerCase()));
const all = $derived(known || given === undefined ? choices : [...choices, [given, given || "None"]]);
</script>

<select
  aria-label={label}
  class={{ set: given !== undefined }}
  bind:value={
    () => known?.[0] ?? given ?? null,
    (value) => router.go(hrefWith({ [name]: value ?? undefined }))
  }
>
  <option value={null}>{any}</option>
  {#each all as [value, text] (value)}
    <option {value}>{text}</option>
  {/each}
</select>

<style>
select {
  max-width: 10.625rem;
  background: var(--surface);
  text-overflow: ellipsis;
}

.set {
  border-color: var(--accent);
  background: var(--chosen);
}

@media (width <= 760px) {
  select {
    max-width: 8.25rem;
  }
}
</style>
