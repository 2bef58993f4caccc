<!-- @component The causes of a failed rule, each with what mending it adds to the score, or to its grade. -->
<script lang="ts">
import type { SiteLabel } from "../../../worker/model/catalogue/site.ts";
import type { Cause, Causes } from "../../../worker/model/grades/cause.ts";
import { counted } from "../../../worker/model/text.ts";
import { withQuery } from "../../services/router.svelte.ts";
import { formatCount } from "../../ui/format.ts";
import CauseLine from "./CauseLine.svelte";

const { causes, site, unit }: { causes: Causes; site: SiteLabel; unit: "gain" | "points" } = $props();
const { items, total, template } = $derived(causes);

function worthOf(mended: Pick<Cause, "gain" | "points">): string {
  return mended[unit] < 0.05 ? "< 0.1" : `+${mended[unit].toFixed(1)}`;
}
</script>

<section class="stack" aria-label="Causes">
  <p class="quiet">
    {total > 1 ? `${formatCount(total)} causes, each` : "One cause,"}
    with what mending it{total > 1 ? " alone" : ""}
    adds to the {unit === "gain" ? "score" : "grade"}.
    {#if template}
      The {formatCount(template.count)} faults that templates repeat give
      <strong>{worthOf(template)}</strong>
      together.
    {/if}
  </p>
  <div class="card">
    {#each items as cause (`${cause.shape} ${cause.subject}`)}
      <CauseLine {cause} {site} worth={worthOf(cause)} />
    {/each}
  </div>
  {#if total > items.length}
    <p>
      <a href={withQuery(`/sites/${site.id}/findings`, { kind: items[0]?.kind })}>
        And {counted(total - items.length, "smaller cause")}, in Findings
      </a>
    </p>
  {/if}
</section>

<style>
section {
  gap: var(--space-2);
}
</style>
