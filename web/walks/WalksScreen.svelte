<script lang="ts">
import { router } from "../services/router.svelte.ts";
import { readAddress } from "./address.ts";
import WalkList from "./WalkList.svelte";
import WalkPage from "./WalkPage.svelte";

const id = $derived(router.path.split("/")[2] ?? "");
</script>

{#key id}
  {#if id}
    <WalkPage address={readAddress(id, router.query)} />
  {:else}
    <WalkList />
  {/if}
{/key}
