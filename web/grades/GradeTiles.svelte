<!-- @component A score beside the five grades that it is made of. -->
<script lang="ts">
import type { Grades } from "../../worker/model/grades/grade.ts";
import { CATEGORIES, type Category } from "../../worker/model/rules/category.ts";
import Change from "./Change.svelte";
import { CATEGORY_LABELS, formatGrade, toneOf } from "./words.ts";

interface Props {
  label: string;
  score: number | null;
  change?: number | null;
  grades: Grades;
  /** Where a grade is explained. */
  hrefOf?: (category: Category) => string;
  scoreHref?: string;
  /** The grade whose explanation is shown. */
  current?: Category;
}

const { label, score, change = null, grades, hrefOf, scoreHref, current }: Props = $props();
</script>

{#snippet meter(grade: number | null)}
  <div class={["meter", toneOf(grade)]}><div style:width="{grade ?? 0}%"></div></div>
{/snippet}

{#snippet name(text: string, href: string | undefined, isCurrent = false)}
  <dt class="small quiet clip">
    {#if href}
      <a {href} aria-current={isCurrent || undefined}>{text}</a>
    {:else}
      {text}
    {/if}
  </dt>
{/snippet}

<dl>
  <div>
    {@render name(label, scoreHref)}
    <dd>
      <strong class={toneOf(score)}>{formatGrade(score)}</strong> <Change by={change} />
      {@render meter(score)}
    </dd>
  </div>
  {#each CATEGORIES as category (category)}
    {const grade = $derived(grades[category])}
    <div>
      {@render name(CATEGORY_LABELS[category], hrefOf?.(category), category === current)}
      <dd>
        <strong title={grade === null ? "Nothing to go on" : undefined}>{formatGrade(grade)}</strong>
        {@render meter(grade)}
      </dd>
    </div>
  {/each}
</dl>

<style>
dl {
  display: grid;
  gap: var(--space-3) var(--column-gap, var(--space-5));
  grid-template-columns: repeat(var(--columns, 6), minmax(0, 1fr));
}

a {
  color: inherit;
  text-decoration-color: var(--strong-line);
}

dl > div {
  position: relative;
}

/* The whole tile is the link. */
a::after {
  position: absolute;
  inset: -5px;
  border-radius: var(--radius);
  content: "";
}

a:hover::after {
  box-shadow: 0 0 0 1px var(--strong-line);
}

a[aria-current]::after {
  box-shadow: 0 0 0 2px var(--accent);
}

strong {
  font-size: 1.75rem;
  letter-spacing: -0.02em;
  line-height: 1.3;
}

.meter {
  height: 4px;
  margin-top: 2px;
  border-radius: 2px;
  background: var(--line);
}

/* The amber that is used for text looks dull as a fill. */
.meter.warning {
  color: var(--series-3);
}

.meter div {
  height: 100%;
  border-radius: inherit;
  background: currentcolor;
}

@media (width <= 760px) {
  dl {
    --columns: 3;
    column-gap: var(--space-3);
  }
}
</style>
