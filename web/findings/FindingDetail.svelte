<!-- @component A finding's URL, its repair, and its places: the links to it, or the parts of its page. -->
<script lang="ts">
import type { Snippet } from "svelte";
import type { Finding, Referrer } from "../../worker/model/rules/finding.ts";
import { isAboutPage } from "../../worker/model/rules/table.ts";
import { counted } from "../../worker/model/text.ts";
import ExternalLink from "../ui/ExternalLink.svelte";
import LongList from "../ui/lists/LongList.svelte";

interface Props {
  /** `referrers` counts its places, if `from` may have only the first of them. */
  finding: Finding & { referrers?: number };
  /** How many places are shown at first. */
  first?: number;
  /** Whether its message has to be said, since no heading says it. */
  withMessage: boolean;
  /** Shortens a URL, on a screen that shows one site. */
  pathOf?(url: string): string;
  /** Whether the screen has a report on a URL, and the line that opens it. That has no `label` for the finding's own page. */
  hasReport(url: string): boolean;
  reportLine: Snippet<[{ url: string; label?: string; note?: string; end?: string }]>;
}

const { finding, first, withMessage, pathOf, hasReport, reportLine }: Props = $props();
const { url, word, message, fix, suggestions = [], from, referrers } = $derived(finding);
const isOnPage = $derived(isAboutPage(finding));
</script>

{#snippet partOfPage({ line, text, selector }: Referrer)}
  <p class="small breakable">
    {#if selector || line > 0}
      <span class="quiet">{selector ?? `Line ${line}`}:</span>
    {/if}
    {text}
  </p>
{/snippet}

{#snippet mention({ url, line, text, selector }: Referrer)}
  {const note = $derived([text && `“${text}”`, selector && `at ${selector}`].filter(Boolean).join(" "))}
  {const end = $derived(line > 0 ? `line ${line}` : "")}
  {#if hasReport(url)}
    {@render reportLine({ url, label: pathOf?.(url) ?? url, note, end })}
  {:else}
    <p class="outside breakable">
      <ExternalLink {url} text={pathOf?.(url)} />
      <span class="small quiet">{note} {end}</span>
    </p>
  {/if}
{/snippet}

<div class="finding">
  {#if !word}
    <p class="breakable"><ExternalLink {url} text={pathOf?.(url)} /></p>
  {/if}
  {#if withMessage}
    <p class={["breakable", { "small quiet": !word }]}>{message}</p>
  {/if}
  {#if fix && !word}
    <p class="breakable">Link to <ExternalLink url={fix} text={pathOf?.(fix)} /> instead.</p>
  {/if}
  <div class="from">
    {#if referrers}
      <strong>{isOnPage || word ? "Found in" : "Linked from"} {counted(referrers, "place")}</strong>
    {/if}
    {#if (isOnPage || from.length === 0) && hasReport(url)}
      {@render reportLine({ url })}
    {/if}
    <LongList items={from} {first} row={isOnPage ? partOfPage : mention} />
  </div>
  {#if !fix && suggestions.length > 0}
    <p class="suggested">It may mean:</p>
    <ul class="breakable">
      {#each suggestions as suggestion (suggestion)}
        <li><ExternalLink url={suggestion} text={pathOf?.(suggestion)} /></li>
      {/each}
    </ul>
  {/if}
</div>

<style>
.finding,
.outside {
  padding-block: var(--space-1);
}

.suggested {
  margin-top: var(--space-2);
}

ul {
  margin: 0;
  padding-left: var(--space-4);
  list-style: disc;
}

.from {
  margin: var(--space-1) 0 0 var(--space-1);
  padding-left: var(--space-3);
  border-left: var(--border);
}
</style>
