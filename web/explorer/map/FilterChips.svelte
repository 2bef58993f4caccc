<!-- @component A chip for each search, filter, focus and fold that is in force. A click clears it. -->
<script lang="ts">
import { counted } from "../../../worker/model/text.ts";
import Icon from "../../ui/icons/Icon.svelte";
import { describeFilter, withFilter } from "../graph/filters.ts";
import { getExploration } from "../state/exploration.svelte.ts";

/** As in "3 of 144 pages". It is empty if sections are only folded. */
const { count }: { count: string } = $props();
const exploration = getExploration();
const { view, lookup, filters, edition, focused, headline, folded } = $derived(exploration);
</script>

{#snippet chip(label: string, remove: () => void)}
  <button type="button" aria-label="Clear: {label}" onclick={remove}>
    <span class="clip">{label}</span> <Icon name="close" />
  </button>
{/snippet}

<div class="card row wrap">
  {#if count}
    <strong aria-hidden="true">{count}</strong>
  {/if}
  {#if focused !== null}
    {@render chip(`Section: ${lookup.name(focused)}`, () => exploration.focus(null))}
  {/if}
  {#if view.search.trim()}
    {@render chip(`“${view.search.trim()}”`, () => exploration.highlight({ search: "" }))}
  {/if}
  {#if edition}
    {@render chip(`Edition: ${edition.name}`, () => exploration.showEdition(""))}
  {/if}
  {#each filters as [name, limit] (name)}
    {@render chip(describeFilter(name, limit), () =>
      exploration.highlight({ filter: withFilter(filters, name, null) }),
    )}
  {/each}
  {#if headline}
    {@render chip(headline, () => exploration.highlight({ finding: "" }))}
  {/if}
  {#if exploration.check}
    {@render chip(exploration.check.title, () => exploration.highlight({ check: "" }))}
  {/if}
  {#if view.resource}
    {@render chip(`Using ${lookup.path(view.resource)}`, () => exploration.highlight({ resource: "" }))}
  {/if}
  {#if folded.length > 0}
    {@render chip(`${counted(folded.length, "section")} folded`, () => view.change({ fold: "" }))}
  {/if}
</div>

<style>
div {
  align-self: start;
  gap: var(--space-1);
  max-width: 100%;
  padding: var(--space-1);
}

strong {
  padding-inline: var(--space-2);
}

button {
  gap: 2px;
  max-width: 280px;
  min-height: 26px;
  padding: 0 var(--space-1) 0 var(--space-2);
  border: 0;
  background: var(--chosen);
  font-weight: 400;
}
</style>
