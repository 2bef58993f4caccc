<!-- @component A field that sets one parameter of the address, soon after typing pauses. -->
<script lang="ts">
import { hrefWith, parameter, router } from "../../services/router.svelte.ts";

const PAUSE_MS = 200;

const { name, label }: { name: string; label: string } = $props();
const given = $derived(parameter(name) ?? "");
let typed = $derived(given);

$effect(() => {
  if (typed === given) return;
  const timer = setTimeout(() => router.replace(hrefWith({ [name]: typed || undefined })), PAUSE_MS);
  return () => clearTimeout(timer);
});
</script>

<input type="search" aria-label={label} placeholder={label} maxlength="200" bind:value={typed}>

<style>
input {
  flex: 1 1 200px;
  background: var(--surface);
}
</style>
