<!-- @component A failed rule. Choosing it marks its pages on the map, and lists them. -->
<script lang="ts">
import type { Check } from "../../../../worker/model/reports/audit/site-grades.ts";
import { describeExtent } from "../../../../worker/model/reports/ticket.ts";
import { CATEGORY_LABELS } from "../../../grades/words.ts";
import { joinDetails } from "../../../ui/format.ts";
import LongList from "../../../ui/lists/LongList.svelte";
import { getExploration } from "../../state/exploration.svelte.ts";
import { NO_HIGHLIGHTS } from "../../state/view-state.svelte.ts";
import PageButton from "../parts/PageButton.svelte";

/** Among the checks of every category, it shows what it costs the score, and not its own grade. */
const { check, withCategory }: { check: Check; withCategory: boolean } = $props();
const exploration = getExploration();
const { view, lookup } = $derived(exploration);
const open = $derived(view.check === check.id);
/** Of the worst few pages it is known how they fail. */
const details = $derived(new Map(check.pages.map(({ url, detail }) => [lookup.page(url)?.id ?? -1, detail])));

function toggle(): void {
  exploration.highlight({ ...NO_HIGHLIGHTS, check: open ? "" : check.id, page: "", focus: "", edition: "" });
}
</script>

<button type="button" class="item" aria-expanded={open} onclick={toggle}>
  <span class="grow">
    <span class="title">{check.title}</span>
    <span class="small quiet"
      >{joinDetails(withCategory && CATEGORY_LABELS[check.category], describeExtent(check))}</span
    >
  </span>
  <strong>−{(withCategory ? check.gain : check.cost).toFixed(1)}</strong>
</button>
{#if open}
  <div class="inside">
    <p class="quiet">{check.mend}</p>
    <LongList items={exploration.pagesFailing(check)}>
      {#snippet row(id)}
        <PageButton {id} note={details.get(id)} wraps />
      {/snippet}
    </LongList>
  </div>
{/if}

<style>
button {
  align-items: start;
  padding-block: 5px;
  white-space: normal;
}

[aria-expanded="true"] {
  background: var(--chosen);
}

.grow {
  display: grid;
}

.title {
  font-weight: 500;
}

.inside {
  margin: var(--space-1) 0 var(--space-2) var(--space-1);
  padding-left: var(--space-3);
  border-left: var(--border);
}

p {
  margin-bottom: var(--space-1);
}
</style>
