<!-- @component The findings of one site, or without `site` those of the sites that the address selects. -->
<script lang="ts">
import { parameter } from "../../services/router.svelte.ts";
import Heading from "../../ui/Heading.svelte";
import SelectionBar from "../controls/SelectionBar.svelte";
import FindingList from "./FindingList.svelte";
import SetAsideList from "./SetAsideList.svelte";

const { site }: { site?: number } = $props();
</script>

{#if site === undefined}
  <Heading
    title="Findings"
    about="Broken links and other faults, one address at a time. Errors come first."
  />
  <SelectionBar />
{/if}
<section class="card" aria-label="Findings">
  {#if parameter("change") === "aside"}
    <SetAsideList {site} />
  {:else}
    <FindingList {site} />
  {/if}
</section>
