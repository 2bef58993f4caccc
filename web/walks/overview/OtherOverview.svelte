<!-- @component Fetches the second walk's overview, which is wanted only while there is a comparison. -->
<script lang="ts">
import type { Snippet } from "svelte";
import type { Overview } from "../../../worker/model/walk/overview.ts";
import { Load } from "../../services/load.svelte.ts";

const { route, children }: { route: string; children: Snippet<[Overview]> } = $props();
const settled = $derived(route);
const overview = new Load<Overview>(() => settled);
</script>

{#if overview.value}
  {@render children(overview.value)}
{/if}
