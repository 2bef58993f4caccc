<script lang="ts">
import type { LinkState, SiteFinding } from "../../../worker/model/catalogue/finding.ts";
import { spotOf } from "../../../worker/model/rules/finding.ts";
import { isAboutPage, ruleOf } from "../../../worker/model/rules/table.ts";
import { counted } from "../../../worker/model/text.ts";
import ExternalLink from "../../ui/ExternalLink.svelte";
import { formatDate, joinDetails } from "../../ui/format.ts";
import Icon from "../../ui/icons/Icon.svelte";
import LongList from "../../ui/lists/LongList.svelte";
import PlaceText from "../../ui/PlaceText.svelte";
import { pageHref } from "../address.ts";
import When from "../controls/When.svelte";
import { capitalised, pathOn } from "../words.ts";
import Disclosure from "./Disclosure.svelte";
import TicketButton from "./TicketButton.svelte";

const STATES: Record<LinkState, { tone: string; meaning: string }> = {
  suspect: {
    tone: "warning",
    meaning: "It lowers the grade, but raises no alert until rechecks confirm it.",
  },
  confirmed: { tone: "error", meaning: "It failed every recheck." },
  flaky: { tone: "info", meaning: "It comes and goes." },
  cleared: { tone: "ok", meaning: "It works again, or is no longer linked." },
};

const { finding, named }: { finding: SiteFinding; named: boolean } = $props();
const { site, state: linkState, change, history, from } = $derived(finding);
const unknown = $derived(change === "mended" ? undefined : finding.unknown);
const rule = $derived(ruleOf(finding.kind));
const isOnPage = $derived(isAboutPage(finding));
const about = $derived(
  joinDetails(named && site.name, rule?.label ?? finding.kind, isOnPage ? from[0]?.text : finding.message),
);
</script>

<Disclosure>
  {#snippet line()}
    <span class={change === "mended" ? "ok" : finding.severity}>
      <Icon name={change === "mended" ? "check" : finding.severity} />
      <span class="spoken">{finding.severity}</span>
    </span>
    <span class="grow">
      <strong class="clip">{finding.word ?? pathOn(site.url, finding.url)}</strong>
      <span class="small quiet clip about">{about}</span>
    </span>
    {#if linkState}
      <span class="badge {STATES[linkState].tone}">{capitalised(linkState)}</span>
    {/if}
    <span class={["small quiet change", { "hide-phone": !unknown }]}
      >{unknown ? "Unknown" : capitalised(change)}</span
    >
  {/snippet}
  <p class="breakable">
    <ExternalLink url={finding.url} />: {finding.message}
    <span class="quiet">· first seen <When at={finding.firstSeenAt} /></span>
  </p>
  {#if unknown}
    <p class="breakable">The latest scan could not tell whether this still stands: {unknown.why}.</p>
  {/if}
  {#if finding.fix && !finding.word}
    <p class="breakable">Link to <ExternalLink url={finding.fix} /> instead.</p>
  {:else if rule && change !== "mended"}
    <p class="quiet">{rule.advice}</p>
  {/if}
  <div class="pair">
    {#if isOnPage}
      <div>
        <strong
          >{counted(finding.referrers, "place")} in
          <a href={pageHref(site.id, finding.url)}>this page</a></strong
        >
        <LongList items={from}>
          {#snippet row({ line, text, selector })}
            <p class="breakable entry"><PlaceText {line} {text} {selector} /></p>
          {/snippet}
        </LongList>
      </div>
    {:else if from.length > 0}
      <div>
        <strong>{finding.word ? "Found in" : "Linked from"} {counted(finding.referrers, "place")}</strong>
        <LongList items={from}>
          {#snippet row({ url, line, text, selector })}
            <p class="clip entry">
              <a href={pageHref(site.id, url)}>{pathOn(site.url, url)}</a>
              <span class="quiet">{[spotOf({ line, selector }), text].filter(Boolean).join(": ")}</span>
            </p>
          {/snippet}
        </LongList>
      </div>
    {/if}
    {#if linkState}
      <div>
        <strong>{capitalised(linkState)}, after {counted(history.length, "check")}</strong>
        <p class="quiet entry">
          {STATES[linkState].meaning}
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
  <div><TicketButton route="/{site.id}/findings/{finding.id}" /></div>
</Disclosure>

<style>
strong,
.about {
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
