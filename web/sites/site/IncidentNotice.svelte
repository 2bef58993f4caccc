<script lang="ts">
import type { IncidentType, ShownIncident } from "../../../worker/model/catalogue/incident.ts";
import type { SiteLabel } from "../../../worker/model/catalogue/site.ts";
import ExternalLink from "../../ui/ExternalLink.svelte";
import ProblemNotice from "../../ui/ProblemNotice.svelte";
import When from "../controls/When.svelte";
import { pathIn } from "../words.ts";

const PAGES_SHOWN = 3;
const ADVICE: Record<IncidentType, string> = {
  "pages.noindex": "Look for noindex in the template’s robots meta element, or in an X-Robots-Tag header.",
  "robots.forbids": "Look for a Disallow line that was meant for a test server.",
  "canonicals.moved": "Look at the base address that the site was built with.",
  "pages.gone": "Bring the pages back, or redirect each to its new address.",
};

const { incident, site }: { incident: ShownIncident; site: SiteLabel } = $props();
const { type, text, since, confirmed, pages } = $derived(incident);
</script>

<ProblemNotice problem={{ title: text, detail: ADVICE[type] }}>
  <p class="small quiet breakable">
    First seen <When at={since} />, at
    {#each pages.slice(0, PAGES_SHOWN) as url, at (url)}
      {at > 0 ? ", " : ""}<ExternalLink {url} text={pathIn(site, url)} />
    {/each}{pages.length > PAGES_SHOWN ? " and more" : ""}.
    {confirmed ? "A later scan confirmed it." : "It raises an alert if the next scan confirms it."}
  </p>
</ProblemNotice>
