<!-- @component A failed rule: what it costs, how to mend it and where. -->
<script lang="ts">
import type { SiteLabel } from "../../../worker/model/catalogue/site.ts";
import type { RuleResult } from "../../../worker/model/grades/grade.ts";
import { describeExtent } from "../../../worker/model/reports/ticket.ts";
import { counted } from "../../../worker/model/text.ts";
import { withQuery } from "../../services/router.svelte.ts";
import { joinDetails } from "../../ui/format.ts";
import { pageHref } from "../address.ts";
import { pathOn } from "../words.ts";
import Disclosure from "./Disclosure.svelte";
import TicketButton from "./TicketButton.svelte";

interface Props {
  check: RuleResult;
  site: SiteLabel;
  scan: number;
  /** False once the scan's pages have been pruned. */
  hasPages?: boolean;
  /** Shown under the title, before the number of pages that fail. */
  remark: string;
  /** The points that it costs or that mending it would gain, as text. */
  points: string;
}

const { check, site, scan, hasPages = true, remark, points }: Props = $props();
</script>

<Disclosure>
  {#snippet line()}
    <span class="grow">
      <strong>{check.title}</strong>
      <span class="small quiet clip about">{joinDetails(remark, describeExtent(check))}</span>
    </span>
    <strong>{points}</strong>
  {/snippet}
  <p><strong>To mend:</strong> {check.mend}</p>
  <ul>
    {#each check.pages as { url, detail }}
      <li class="clamp">
        {#if hasPages && !check.siteWide}
          <a href={pageHref(site.id, url)}>{pathOn(site.url, url)}</a>
        {:else if !check.siteWide}
          {pathOn(site.url, url)}
        {/if}
        <span class="quiet">{detail}</span>
      </li>
    {/each}
  </ul>
  <div class="row wrap">
    <TicketButton route="/{site.id}/scans/{scan}/checks/{check.id}" />
    {#if hasPages && check.failed > check.pages.length}
      <a class="button" href={withQuery(`/sites/${site.id}/pages`, { check: check.id, scan })}>
        All {counted(check.failed, "page")}
      </a>
    {/if}
  </div>
</Disclosure>

<style>
.about {
  display: block;
}

li {
  padding-block: 3px;
}

li a {
  margin-right: var(--space-1);
}
</style>
