<!-- @component A failed rule: what it costs, how to mend it, and its causes or else its worst pages. -->
<script lang="ts">
import type { SiteLabel } from "../../../worker/model/catalogue/site.ts";
import type { RuleResult } from "../../../worker/model/grades/grade.ts";
import { describeExtent } from "../../../worker/model/reports/ticket.ts";
import { ruleOf } from "../../../worker/model/rules/table.ts";
import { counted } from "../../../worker/model/text.ts";
import { withQuery } from "../../services/router.svelte.ts";
import { joinDetails } from "../../ui/format.ts";
import { pageHref } from "../address.ts";
import SetAsideButton from "../set-aside/SetAsideButton.svelte";
import { pathIn } from "../words.ts";
import Causes from "./Causes.svelte";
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
  /** Whether those are points of its grade, or a gain in the score. */
  unit?: "points" | "gain";
}

const { check, site, scan, hasPages = true, remark, points, unit = "points" }: Props = $props();
</script>

<Disclosure>
  {#snippet line()}
    <span class="grow">
      <strong>{check.title}</strong>
      <span class="small quiet clip about"
        >{joinDetails(
          remark,
          describeExtent(check),
          check.causes && counted(check.causes.total, "cause"),
        )}</span
      >
    </span>
    <strong>{points}</strong>
  {/snippet}
  <p><strong>To mend:</strong> {check.mend}</p>
  {#if check.causes}
    <Causes causes={check.causes} {site} {unit} />
  {:else}
    <ul>
      {#each check.pages as { url, detail }}
        <li class="clamp">
          {#if hasPages && !check.siteWide}
            <a href={pageHref(site.id, url)}>{pathIn(site, url)}</a>
          {:else if !check.siteWide}
            {pathIn(site, url)}
          {/if}
          <span class="quiet">{detail}</span>
        </li>
      {/each}
    </ul>
  {/if}
  <div class="row wrap">
    <TicketButton route="/{site.id}/scans/{scan}/checks/{check.id}" />
    {#if hasPages && (check.causes || check.failed > check.pages.length)}
      <a class="button" href={withQuery(`/sites/${site.id}/pages`, { check: check.id, scan })}>
        {check.failed > 1 ? `All ${counted(check.failed, "page")}` : "Its page"}
      </a>
    {/if}
    {#if check.siteWide}
      <SetAsideButton {site} kind={check.id} own={{ shape: "kind", subject: "" }} />
    {:else if !ruleOf(check.id)?.partOf}
      <SetAsideButton label="Set aside under a path" {site} kind={check.id} />
    {/if}
  </div>
</Disclosure>

<style>
li {
  padding-block: 3px;
}

li a {
  margin-right: var(--space-1);
}
</style>
