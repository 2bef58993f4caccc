<!-- @component The site's grades, the checks that cost it points, and the report. -->
<script lang="ts">
import type { SiteGrades } from "../../../../worker/model/reports/audit/site-grades.ts";
import { describeUnseen } from "../../../../worker/model/reports/ticket.ts";
import { CATEGORIES } from "../../../../worker/model/rules/category.ts";
import GradeTiles from "../../../grades/GradeTiles.svelte";
import { CATEGORY_LABELS } from "../../../grades/words.ts";
import LongList from "../../../ui/lists/LongList.svelte";
import { saveReport } from "../../export/exports.ts";
import ReportButton from "../../export/ReportButton.svelte";
import { afterNextFrame, getExploration } from "../../state/exploration.svelte.ts";
import Part from "../parts/Part.svelte";
import Check from "./Check.svelte";

const FIRST_CHECKS = 5;

const { grades }: { grades: SiteGrades } = $props();
const exploration = getExploration();
const { view } = exploration;
const category = $derived(CATEGORIES.find((each) => each === view.grade));
const failed = $derived(
  grades.checks.filter((check) => check.failed > 0 && (!category || check.category === category)),
);
/** The check that the address names is listed, however far down it is. */
const first = $derived(
  category || failed.slice(FIRST_CHECKS).some(({ id }) => id === view.check) ? Infinity : FIRST_CHECKS,
);
const isUnknown = $derived((category ? grades.grades[category] : grades.score) === null);

/** In a small panel the grades begin out of sight. */
function bringIntoView(tiles: HTMLElement): void {
  if (![view.grade, view.check].some(Boolean)) return;
  afterNextFrame(() => {
    const list = tiles.closest("section")?.nextElementSibling;
    const chosen = list?.querySelector('[aria-expanded="true"]');
    for (const part of chosen ? [chosen.nextElementSibling, chosen] : [list, tiles])
      part?.scrollIntoView({ block: "nearest" });
  });
}
</script>

{#snippet report()}
  <div class="report">
    <ReportButton class="primary" save={() => saveReport(exploration.graph, grades)} />
  </div>
{/snippet}

<Part>
  <div class="tiles" {@attach bringIntoView}>
    <GradeTiles
      label={grades.profile === "default" ? "Score" : `Score (${grades.profile})`}
      score={grades.score}
      grades={grades.grades}
      current={category}
      scoreHref={view.hrefOf({ grade: "all", colour: "health", check: "" })}
      hrefOf={(grade) => view.hrefOf({ grade, colour: grade, check: "" })}
    />
  </div>
  {#if !category}
    {@render report()}
  {/if}
</Part>
<Part
  title={category ? CATEGORY_LABELS[category] : "To mend first"}
  note={failed.length > 0 ? `Points lost from ${category ? "its grade" : "the score"}` : ""}
>
  {#if failed.length > 0}
    <div>
      <LongList items={failed} {first}>
        {#snippet row(check)}
          <Check {check} withCategory={!category} />
        {/snippet}
      </LongList>
    </div>
  {:else}
    <p class="quiet">
      {isUnknown ? "The crawl found nothing to go on, so there is no grade." : "Every rule passes."}
    </p>
  {/if}
  {#if category === "accessibility" && !isUnknown}
    <p class="small quiet">{describeUnseen(grades.checks)} So 100 does not mean accessible.</p>
  {/if}
  {#if category}
    {@render report()}
  {/if}
</Part>

<style>
.tiles {
  scroll-margin: var(--space-3);
  --columns: 3;
  --column-gap: var(--space-3);
}

.report {
  margin-top: var(--space-1);
}
</style>
