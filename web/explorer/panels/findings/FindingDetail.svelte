<!-- @component A finding's URL, and its places: the links to it, or the parts of its page. -->
<script lang="ts">
import type { Finding, Referrer } from "../../../../worker/model/rules/finding.ts";
import { isAboutPage } from "../../../../worker/model/rules/table.ts";
import ExternalLink from "../../../ui/ExternalLink.svelte";
import LongList from "../../../ui/lists/LongList.svelte";
import PlaceText from "../../../ui/PlaceText.svelte";
import { getExploration } from "../../state/exploration.svelte.ts";
import PageButton from "../parts/PageButton.svelte";

const { finding, alone }: { finding: Finding; alone: boolean } = $props();
const exploration = getExploration();
const { lookup } = $derived(exploration);
const isOnPage = $derived(isAboutPage(finding));
const page = $derived(lookup.page(finding.url));
</script>

{#snippet row({ url, line, text, selector }: Referrer)}
  {const id = $derived(lookup.page(url)?.id)}
  {const note = $derived(text && `“${text}”`)}
  {const end = $derived(line > 0 ? `line ${line}` : "")}
  {#if isOnPage}
    <p class="small breakable"><PlaceText {line} {text} {selector} /></p>
  {:else if id === undefined}
    <p class="outside breakable">
      <ExternalLink {url} text={lookup.path(url)} />
      <span class="small quiet">{note} {end}</span>
    </p>
  {:else}
    <PageButton {id} label={lookup.path(url)} {note} {end} wraps />
  {/if}
{/snippet}

<div class="finding">
  {#if !finding.word}
    <p class="breakable"><ExternalLink url={finding.url} text={lookup.path(finding.url)} /></p>
  {/if}
  {#if !alone && !isOnPage}
    <p class={["breakable", { "small quiet": !finding.word }]}>{finding.message}</p>
  {/if}
  {#if finding.fix && !finding.word}
    <p class="breakable">
      Link to <ExternalLink url={finding.fix} text={lookup.path(finding.fix)} /> instead.
    </p>
  {/if}
  <div class="from">
    {#if page && (isOnPage || finding.from.length === 0)}
      <PageButton id={page.id} wraps />
    {/if}
    <LongList items={finding.from} first={alone ? 10 : 2} {row} />
  </div>
</div>

<style>
.finding {
  padding-block: var(--space-1);
}

.from {
  margin: var(--space-1) 0 0 var(--space-1);
  padding-left: var(--space-3);
  border-left: var(--border);
}

.outside {
  padding-block: var(--space-1);
}
</style>
