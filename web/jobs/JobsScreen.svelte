<script lang="ts">
import { router } from "../services/router.svelte.ts";
import JobList from "./JobList.svelte";
import JobPage from "./JobPage.svelte";

const id = $derived(router.path.split("/")[2] ?? "");
</script>

{#key id}
  {#if id}
    <JobPage {id} />
  {:else}
    <JobList />
  {/if}
{/key}
