<!-- @component Notes that a site is archived, being scanned, failing or behind a stand-in, or that its grades are an earlier scan's. -->
<script lang="ts">
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import { hrefWith } from "../../services/router.svelte.ts";
import { session } from "../../services/session.svelte.ts";
import Icon from "../../ui/icons/Icon.svelte";
import ProblemNotice from "../../ui/ProblemNotice.svelte";
import { sendWithToast } from "../requests.svelte.ts";
import IncidentNotice from "./IncidentNotice.svelte";
import LoginNotice from "./LoginNotice.svelte";

const { site, scan }: { site: CatalogueSite; scan: number | null | undefined } = $props();
const title = $derived(
  site.status === "unreachable" ? "This site was unreachable" : "Its latest scan failed",
);
const standInTitle = $derived(
  site.error
    ? "Something else answered in this site's place, so its grades are from an earlier scan"
    : "Something else answered for a part of this site, so that part counts as it did before",
);

function accept(): Promise<void> {
  return sendWithToast(`/${site.id}/accept`, {}, () => `${site.name} will be graded as it is now.`);
}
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
  {@render note(text, "See the queue", session.owner ? "/sites/queue" : "")}
{/if}
{#each site.incidents as incident (incident.type)}
  <IncidentNotice {incident} {site} />
{/each}
{#if site.login?.error}
  <LoginNotice {site} login={site.login} />
{:else if site.standIn}
  <ProblemNotice problem={{ title: standInTitle, detail: site.standIn }}>
    {#if !site.archived && session.owner}
      <button type="button" disabled={site.scanning !== null} onclick={accept}>Accept as the site</button>
      <span class="small quiet">
        If the change is for good. The findings of pages that are gone are then forgotten.
      </span>
    {/if}
  </ProblemNotice>
{:else if site.error}
  <ProblemNotice
    problem={{
      title: site.scan ? `${title}, so its grades are from an earlier scan` : title,
      detail: site.error,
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
