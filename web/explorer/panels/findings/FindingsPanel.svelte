<script lang="ts">
import { describeChecked } from "../../../../worker/model/reports/audit/checked.ts";
import { type CauseGroup, headlineOf } from "../../../../worker/model/rules/cause-groups.ts";
import { isAboutPage, ruleOf } from "../../../../worker/model/rules/table.ts";
import { counted } from "../../../../worker/model/text.ts";
import Severity from "../../../findings/Severity.svelte";
import Icon from "../../../ui/icons/Icon.svelte";
import LongList from "../../../ui/lists/LongList.svelte";
import { causeKeysOf, causesOf, pagesToMend } from "../../graph/causes.ts";
import { getExploration } from "../../state/exploration.svelte.ts";
import CheckEverything from "../grades/CheckEverything.svelte";
import Part from "../parts/Part.svelte";
import FindingOnMap from "./FindingOnMap.svelte";
import { holdInPlace, showOpenCause } from "./scroll.ts";

const FIRST_CAUSES = 50;
const HINTS: Partial<Record<CauseGroup["shape"], string>> = {
  tools:
    "The site's software made these links, such as those to pages that nobody has written. They seldom need mending.",
  template: "The same link is on all these pages, so it is probably in a template.",
  name: "This is probably one relative link in a template.",
  editions: "Each language or version repeats this fault, so it is probably in what they are made from.",
  folder: "If the folder has moved, one redirect rule mends them all.",
};

const exploration = getExploration();
const { lookup, growing, graph, cause: chosen } = $derived(exploration);
const unchecked = $derived(graph.graph.resources.filter(({ verdict }) => verdict === "unchecked").length);
const causes = $derived(causesOf(exploration.graph));
const keys = $derived(causeKeysOf(graph));
const chosenKey = $derived(chosen && keys.get(chosen));
let first = $state(FIRST_CAUSES);

// The list grows to hold the open cause, and does not shrink again when that is closed.
$effect(() => {
  if (chosen) first = Math.max(first, causes.indexOf(chosen) + 1);
});

$effect(() => {
  if (chosenKey) showOpenCause();
});

function adviceOn({ kind, shape }: CauseGroup): string {
  const hint = shape === "folder" && kind !== "broken" ? undefined : HINTS[shape];
  return [hint, ruleOf(kind)?.advice].filter(Boolean).join(" ");
}
</script>

{#snippet row(cause: CauseGroup)}
  {const open = $derived(cause === chosen)}
  {const pages = $derived(cause.referrers > 0 && !isAboutPage(cause) ? pagesToMend(graph, cause).length : 0)}
  <div class={["cause", { open }]}>
    <button
      type="button"
      class="item"
      aria-expanded={open}
      onclick={(event) =>
        holdInPlace(event.currentTarget, () => exploration.chooseCause(open ? "" : (keys.get(cause) ?? "")))}
    >
      <Severity severity={cause.severity} />
      <span class="grow">
        <span class="title breakable">{headlineOf(cause)}</span>
        <span class={["small quiet", open ? "subject breakable" : "clip"]}>{lookup.path(cause.subject)}</span>
      </span>
      <span class="small quiet reach">
        <!-- The headline of a rule about pages counts them itself. -->
        {#if pages > 0}
          <span>{counted(pages, "page")}</span>
        {/if}
        {#if cause.shape === "template"}
          <span>in a template</span>
        {/if}
      </span>
    </button>
    {#if open}
      <Part>
        <p class="quiet">{adviceOn(cause)}</p>
        <div>
          <LongList items={cause.findings}>
            {#snippet row(finding)}
              <FindingOnMap {finding} alone={cause.findings.length === 1} />
            {/snippet}
          </LongList>
        </div>
      </Part>
    {/if}
  </div>
{/snippet}

{#if graph.nodes.length > 0}
  <Part>
    <p class="quiet">{describeChecked(graph.graph)}</p>
    {#if exploration.checkEverything}
      <CheckEverything onclick={exploration.checkEverything} />
    {/if}
  </Part>
{/if}
<LongList items={causes} {first} {row} />
<Part>
  {#if causes.length === 0}
    <p>
      <span class="ok"><Icon name="check" /></span> Nothing is wrong{growing
        ? " so far"
        : " in what was checked"}.
    </p>
  {/if}
  {#if unchecked > 0 && !growing}
    <p class="small quiet">Not checked: {counted(unchecked, "URL")}. The summary says which, and why.</p>
  {/if}
</Part>

<style>
.cause {
  border-bottom: var(--border);
}

button {
  align-items: start;
  padding: 10px var(--space-4);
  border-radius: 0;
}

.open > button {
  background: var(--chosen);
}

.grow,
.reach {
  display: grid;
}

.title {
  font-weight: 500;
}

.title,
.subject {
  white-space: normal;
}

.reach {
  padding-top: 1px;
  text-align: end;
}
</style>
