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
import { failedChecks } from "../../report/priorities.ts";
import { getExploration } from "../../state/exploration.svelte.ts";
import Part from "../parts/Part.svelte";
import Check from "./Check.svelte";

const FIRST_CHECKS = 5;

const { grades }: { grades: SiteGrades } = $props();
const exploration = getExploration();
const { view } = exploration;
const category = $derived(CATEGORIES.find((each) => each === view.grade));
const failed = $derived(failedChecks(grades).filter((check) => !category || check.category === category));
/** The check that the address names is listed, however far down it is. */
const first = $derived(
  category || failed.slice(FIRST_CHECKS).some(({ id }) => id === view.check) ? Infinity : FIRST_CHECKS,
);
const isUnknown = $derived((category ? grades.grades[category] : grades.score) === null);
</script>

<Part>
  <div class="tiles">
    <GradeTiles
      label={grades.profile === "default" ? "Score" : `Score (${grades.profile})`}
      score={grades.score}
      grades={grades.grades}
      current={category}
      scoreHref={view.hrefOf({ grade: "all", colour: "health", check: "" })}
      hrefOf={(grade) => view.hrefOf({ grade, colour: grade, check: "" })}
    />
  </div>
  <div class="report">
    <ReportButton class="primary" save={() => saveReport(exploration.graph, grades)} />
  </div>
</Part>
<Part
  title={category ? CATEGORY_LABELS[category] : "To mend first"}
  note={failed.length > 0 ? "Points lost" : ""}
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
</Part>

<style>
.tiles {
  --columns: 3;
  --column-gap: var(--space-3);
}

.report {
  margin-top: var(--space-1);
}
</style>
