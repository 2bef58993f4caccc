<!-- @component Notes that a site is archived, being scanned or failing, or that its grades are an earlier scan's. -->
<script lang="ts">
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import { hrefWith } from "../../services/query.ts";
import { withoutRobotsAdvice } from "../../services/screen-wording.ts";
import Icon from "../../ui/icons/Icon.svelte";
import ProblemNotice from "../../ui/ProblemNotice.svelte";

const { site, scan }: { site: CatalogueSite; scan: number | null | undefined } = $props();
const title = $derived(
  site.status === "unreachable" ? "This site was unreachable" : "Its latest scan failed",
);
</script>

{#snippet note(text: string, label = "", href = "")}
  <p class="card row wrap">
    <span class="info"><Icon name="info" /></span>
    <span class="grow">{text}</span>
    {#if href}
      <a {href}>{label}</a>
    {/if}
  </p>
{/snippet}

{#if site.archived}
  {@render note("This site is archived: it is neither scanned nor counted.")}
{:else if site.scanning}
  {const text = $derived(site.scanning === "running" ? "A scan is running." : "A scan waits for its turn.")}
  {@render note(text, "See the queue", "/sites/queue")}
{/if}
{#if site.error}
  <ProblemNotice
    problem={{
      title: site.scan ? `${title}, so its grades are from an earlier scan` : title,
      detail: withoutRobotsAdvice(site.error),
    }}
  />
{/if}
{#if scan && scan !== site.scan}
  {const latest = $derived(hrefWith({ scan: undefined }))}
  {@render note("The grades, pages and map are those of an earlier scan.", "Show the latest", latest)}
{/if}

<style>
p {
  padding: var(--space-2) var(--space-4);
}
</style>
