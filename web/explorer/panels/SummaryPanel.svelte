<script lang="ts">
import type { Snippet } from "svelte";
import { having } from "../../../worker/model/rules/finding.ts";
import { directionOf } from "../../layout/writing.ts";
import { colouringOf } from "../../map/scene/encodings.ts";
import { theme } from "../../services/theme.svelte.ts";
import ExternalLink from "../../ui/ExternalLink.svelte";
import Figures from "../../ui/Figures.svelte";
import { formatCount, formatDate, formatMs } from "../../ui/format.ts";
import LongList from "../../ui/lists/LongList.svelte";
import NotLoaded from "../../ui/NotLoaded.svelte";
import { passing } from "../graph/filters.ts";
import { depthBars, describeStop, leftOut, weightFigures, weightText } from "../graph/summary.ts";
import { OFFLINE } from "../offline.ts";
import { getExploration } from "../state/exploration.svelte.ts";
import CheckEverything from "./grades/CheckEverything.svelte";
import Disclosure from "./parts/Disclosure.svelte";
import PageButton from "./parts/PageButton.svelte";
import Part from "./parts/Part.svelte";

const HEAVIEST = 3;

const { actions }: { actions?: Snippet } = $props();
const exploration = getExploration();
const { graph, source, growing, view, lookup, grading } = $derived(exploration);
const { url, scope, startedAt, ms, findings, resources } = $derived(graph.graph);
const title = $derived(graph.nodes[0]?.title || url);
const within = $derived(
  scope ? ` · within ${scope.mode === "domain" ? "*." : ""}${scope.host}${scope.prefix}` : "",
);
const bars = $derived(depthBars(graph));
const longest = $derived(Math.max(...bars.map(({ count }) => count)));
const depths = $derived(colouringOf(graph, "depth"));
const skipped = $derived(growing ? [] : leftOut(graph));
const scripted = $derived(passing(graph, "scripts", 0));
const heaviest = $derived(
  graph.nodes
    .filter(({ copyOf }) => copyOf === undefined)
    .map((node) => ({ node, bytes: source.weightOf(node) }))
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, HEAVIEST),
);

function toggle(filter: string): void {
  exploration.highlight({ filter: view.filter === filter ? "" : filter });
}
</script>

<Part>
  <div>
    <h2 class="clamp" dir={directionOf(title)}>{title}</h2>
    <p class="clamp"><ExternalLink {url} /></p>
  </div>
  <Figures
    figures={[
      { label: "Pages", value: graph.nodes.length },
      { label: "Links", value: source.linkCount },
      { label: "Resources", value: resources.filter(({ kind }) => kind !== "page").length },
      { label: "Errors", value: having(findings, "error").length, tone: "error" },
      { label: "Warnings", value: having(findings, "warning").length, tone: "warning" },
    ]}
  />
  <p class="small quiet breakable" role="status">
    {#if !growing}
      {describeStop(graph)}<br>
      {#each graph.graph.notes ?? [] as note (note)}
        {note}<br>
      {/each}
      {formatDate(startedAt)}{ms > 0 ? ` · ${formatMs(ms)}` : ""}{within}
    {/if}
  </p>
  {#if actions}
    <div class="row wrap">{@render actions()}</div>
  {/if}
</Part>
{#if grading.grades && !OFFLINE}
  {#await import("./grades/Grades.svelte") then { default: Grades }}
    <Grades grades={grading.grades} />
  {:catch}
    <NotLoaded />
  {/await}
{:else if grading.isNotLoaded}
  <NotLoaded />
{:else if grading.isPossible}
  <Part title="Grades"><p class="quiet" role="status">{grading.load.problem?.detail ?? "Grading…"}</p></Part>
{:else if exploration.checkEverything}
  <Part title="Grades and report">
    <p class="quiet">
      Check accessibility, SEO, performance and freshness too, for five grades and a report to send.
    </p>
    <CheckEverything onclick={exploration.checkEverything} />
  </Part>
{/if}
{#if exploration.editions.length > 0}
  {#await import("./editions/Editions.svelte") then { default: Editions }}
    <Editions />
  {:catch}
    <NotLoaded />
  {/await}
{/if}
{#if bars.length > 0}
  <Part title="Pages by depth">
    <div>
      {#each bars as { label, count, filter, sample } (label)}
        <button
          type="button"
          class="item"
          aria-pressed={view.filter === filter}
          onclick={() => toggle(filter)}
        >
          <span class="label">{label}</span>
          <span class="grow">
            <span
              class="bar"
              style:width="{(100 * count) / longest}%"
              style:background={depths.classes[depths.classOf(sample)]?.[theme.current]}
            ></span>
          </span>
          <span class="count">{formatCount(count)}</span>
        </button>
      {/each}
    </div>
  </Part>
  <Part title="Weight and speed">
    <Figures figures={weightFigures(graph)} />
    <div>
      <p class="small quiet">Heaviest pages</p>
      {#each heaviest as { node } (node.id)}
        <PageButton id={node.id} note={weightText(graph, node)} />
      {/each}
    </div>
  </Part>
{/if}
{#if scripted.length > 0}
  <Part title="Scripts">
    <button
      type="button"
      class="item"
      aria-pressed={view.filter === "scripts"}
      onclick={() => toggle("scripts")}
    >
      <span class="grow">Pages that need scripts</span>
      <span class="count">{formatCount(scripted.length)}</span>
    </button>
  </Part>
{/if}
{#if skipped.length > 0}
  <Part title="Left out">
    <div>
      {#each skipped as group (group.label)}
        <Disclosure label={group.label}>
          <LongList items={group.resources}>
            {#snippet row(resource)}
              <p class="clip left-out">
                <ExternalLink url={resource.url} text={lookup.path(resource.url)} />
              </p>
            {/snippet}
          </LongList>
        </Disclosure>
      {/each}
    </div>
  </Part>
{/if}

<style>
.label {
  width: 60px;
}

.count {
  min-width: 36px;
  text-align: end;
}

.bar {
  display: block;
  min-width: 3px;
  height: 10px;
  border-radius: 3px;
}

.left-out {
  line-height: 24px;
}
</style>
