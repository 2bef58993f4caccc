<script lang="ts">
import type { LinkState, SiteFinding } from "../../../worker/model/catalogue/finding.ts";
import { identityOf } from "../../../worker/model/rules/finding.ts";
import { isAboutPage, ruleOf } from "../../../worker/model/rules/table.ts";
import { counted } from "../../../worker/model/text.ts";
import FindingDetail from "../../findings/FindingDetail.svelte";
import Severity from "../../findings/Severity.svelte";
import { formatDate, joinDetails } from "../../ui/format.ts";
import Icon from "../../ui/icons/Icon.svelte";
import LongList from "../../ui/lists/LongList.svelte";
import { pageHref } from "../address.ts";
import When from "../controls/When.svelte";
import SetAsideButton from "../set-aside/SetAsideButton.svelte";
import { capitalised, pathIn } from "../words.ts";
import Disclosure from "./Disclosure.svelte";
import { describeReach } from "./reach.ts";
import TicketButton from "./TicketButton.svelte";

const STATES: Record<LinkState, { tone: string; meaning: string }> = {
  suspect: {
    tone: "warning",
    meaning: "It raises no alert until rechecks confirm it.",
  },
  confirmed: { tone: "error", meaning: "It failed every recheck." },
  flaky: { tone: "info", meaning: "It comes and goes." },
  cleared: { tone: "ok", meaning: "It works again, or is no longer linked." },
};

const { finding, named, isAside }: { finding: SiteFinding; named: boolean; isAside: boolean } = $props();
const { site, state: linkState, change, history, from } = $derived(finding);
const unknown = $derived(change === "mended" ? undefined : finding.unknown);
const rule = $derived(ruleOf(finding.kind));
const isOnPage = $derived(isAboutPage(finding));
const about = $derived(
  joinDetails(
    named && site.name,
    describeReach(finding),
    rule?.label ?? finding.kind,
    isOnPage ? from[0]?.text : finding.message,
  ),
);
</script>

<Disclosure>
  {#snippet line()}
    <Severity severity={finding.severity} mended={change === "mended"} />
    <span class="grow">
      <strong class="clip">{finding.word ?? pathIn(site, finding.url)}</strong>
      <span class="small quiet clip about">{about}</span>
    </span>
    {#if linkState && !isAside}
      <span class="badge {STATES[linkState].tone}">{capitalised(linkState)}</span>
    {/if}
    <span class={["small quiet change", { "hide-phone": !unknown }]}
      >{unknown ? "Unknown" : capitalised(change)}</span
    >
  {/snippet}
  <div class="pair">
    <FindingDetail
      {finding}
      withMessage
      hasReport={(url) => isOnPage || from.some((place) => place.url === url)}
    >
      {#snippet reportLine({ url, label, note, end })}
        <p class="breakable entry">
          <a href={pageHref(site.id, url)}>{label ? pathIn(site, url) : "This page’s report"}</a>
          <span class="small quiet">{note} {end}</span>
        </p>
      {/snippet}
    </FindingDetail>
    {#if linkState}
      <div>
        <strong>{capitalised(linkState)}, after {counted(history.length, "check")}</strong>
        <p class="quiet entry">
          {isAside ? "It is not rechecked while it is set aside." : STATES[linkState].meaning}
          {#if finding.nextCheckAt}
            Next check <When at={finding.nextCheckAt} />.
          {/if}
        </p>
        <LongList items={history.toReversed()} first={4}>
          {#snippet row({ at, ok, message })}
            <p class="clip entry">
              <span class={ok ? "ok" : "error"}><Icon name={ok ? "check" : "close"} /></span>
              {formatDate(at)} <span class="quiet">{message}</span>
            </p>
          {/snippet}
        </LongList>
      </div>
    {/if}
  </div>
  {#if unknown}
    <p class="breakable">The latest scan could not tell whether this still stands: {unknown.why}.</p>
  {/if}
  {#if rule && change !== "mended" && (finding.word || !finding.fix)}
    <p class="quiet">{rule.advice}</p>
  {/if}
  <div class="row wrap">
    <TicketButton route="/{site.id}/findings/{finding.id}" />
    {#if change !== "mended" && !isAside}
      <SetAsideButton {site} kind={finding.kind} own={{ shape: "single", subject: identityOf(finding) }} />
    {/if}
    <span class="quiet">First seen <When at={finding.firstSeenAt} /></span>
  </div>
</Disclosure>

<style>
strong {
  display: block;
}

.change {
  width: 56px;
  text-align: end;
}

.entry {
  padding-block: 3px;
}
</style>
