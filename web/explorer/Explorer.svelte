<!-- @component A graph from any source, as a map with its panels and table. It fills a flex column. -->
<script lang="ts">
import type { Snippet } from "svelte";
import type { Graph } from "../../worker/model/graph/graph.ts";
import type { AnyGraph } from "../../worker/model/light/light-graph.ts";
import { having } from "../../worker/model/rules/finding.ts";
import type { CrawlData } from "../../worker/model/store/crawl-data.ts";
import { counted } from "../../worker/model/text.ts";
import { formatCount } from "../ui/format.ts";
import IconButton from "../ui/icons/IconButton.svelte";
import NotLoaded from "../ui/NotLoaded.svelte";
import MapStage from "./map/MapStage.svelte";
import SummaryPanel from "./panels/SummaryPanel.svelte";
import { Exploration, type Explored, type OnServer, setExploration } from "./state/exploration.svelte.ts";
import { PANELS, type Panel } from "./state/view-state.svelte.ts";
import Toolbar from "./toolbar/Toolbar.svelte";

const panels = Object.keys(PANELS) as Panel[];

interface Props {
  /** Node ids must keep their meaning while it grows: for another crawl, make another explorer. */
  graph: AnyGraph;
  crawl?: CrawlData;
  server?: OnServer;
  earlier?: AnyGraph | null;
  /** The user has loaded a graph to compare with, or with null has stopped comparing. */
  oncompare: (earlier: Graph | null) => void;
  growing?: boolean;
  paused?: boolean;
  onCrawlFrom?: (url: string) => void;
  checkEverything?: Explored["checkEverything"];
  graphRequest?: Explored["graphRequest"];
  /** Shown over the map. */
  status?: Snippet;
  /** Buttons for the summary panel. */
  actions?: Snippet;
}

const {
  graph,
  crawl,
  server,
  earlier = null,
  oncompare,
  growing = false,
  onCrawlFrom,
  checkEverything,
  graphRequest,
  actions,
  ...stage
}: Props = $props();
const exploration = setExploration(
  new Exploration(() => ({ graph, crawl, server, earlier, growing, checkEverything, graphRequest })),
);
const { view } = exploration;
let compared: AnyGraph | null = null;
let hasShownFindings = $state(false);
const { panelOpen } = $derived(exploration);
const errors = $derived(having(graph.graph.findings, "error").length);
const shown = $derived(view.panel === "page" ? view.page : view.panel);
let findingsTop = 0;

$effect(() => {
  if (view.panel === "findings") hasShownFindings = true;
});

// Opens the Changes panel when there is a new earlier graph, but not before the crawl has ended.
$effect(() => {
  if (earlier && earlier !== compared && !growing) exploration.openPanel("changes");
  if (!growing) compared = earlier;
});

/** It runs again whenever another panel or page is shown. Only the findings keep their place. */
function restoreScroll(content: HTMLElement): void {
  content.scrollTop = shown === "findings" ? findingsTop : 0;
}

function rememberScroll({ currentTarget }: { currentTarget: HTMLElement }): void {
  if (shown === "findings") findingsTop = currentTarget.scrollTop;
}

function moveAmongTabs(event: KeyboardEvent): void {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const next = by && panels.at((panels.indexOf(view.panel) + by) % panels.length);
  if (!next) return;
  exploration.openPanel(next);
  document.getElementById(`tab-${next}`)?.focus();
}
</script>

<h1 class="spoken">Map of {graph.graph.url}</h1>
<Toolbar />
<div class="explorer">
  <div class="column main">
    <MapStage {...stage} />
    {#if view.table}
      {#await import("./PageTable.svelte") then { default: PageTable }}
        <PageTable />
      {:catch}
        <NotLoaded />
      {/await}
    {/if}
  </div>
  <aside aria-label="Details" class={["column", { closed: !panelOpen }]}>
    <div class="row head">
      <div class="row grow" role="tablist">
        {#each panels as panel (panel)}
          <button
            type="button"
            role="tab"
            id="tab-{panel}"
            aria-selected={panel === view.panel}
            tabindex={panel === view.panel ? 0 : -1}
            onclick={() => exploration.openPanel(panel)}
            onkeydown={moveAmongTabs}
          >
            {PANELS[panel]}
            {#if panel === "findings" && errors > 0}
              <span class="badge error" title={counted(errors, "error")}>{formatCount(errors)}</span>
            {/if}
          </button>
        {/each}
      </div>
      <span class="handle">
        <IconButton
          icon={panelOpen ? "down" : "up"}
          label={panelOpen ? "Hide the panel" : "Show the panel"}
          onclick={() => (exploration.panelOpen = !panelOpen)}
        />
      </span>
    </div>
    {#if panelOpen}
      <!-- biome-ignore-start lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it -->
      <div
        id="panel"
        class="content"
        role="tabpanel"
        aria-labelledby="tab-{view.panel}"
        tabindex="0"
        onscroll={rememberScroll}
        {@attach restoreScroll}
      >
        {#if view.panel === "summary"}
          <SummaryPanel {actions} />
        {:else if view.panel === "page"}
          {#await import("./panels/page/PagePanel.svelte") then { default: PagePanel }}
            <PagePanel {onCrawlFrom} />
          {:catch}
            <NotLoaded />
          {/await}
        {:else if view.panel === "changes"}
          {#await import("./panels/ChangesPanel.svelte") then { default: ChangesPanel }}
            <ChangesPanel {oncompare} />
          {:catch}
            <NotLoaded />
          {/await}
        {/if}
        <!-- The findings stay behind the other panels, so that the lists that were opened in them stay open. -->
        {#if hasShownFindings}
          <div hidden={view.panel !== "findings"}>
            {#await import("./panels/findings/FindingsPanel.svelte") then { default: FindingsPanel }}
              <FindingsPanel />
            {:catch}
              <NotLoaded />
            {/await}
          </div>
        {/if}
      </div>
      <!-- biome-ignore-end lint/a11y/noNoninteractiveTabindex: only the panel -->
    {/if}
  </aside>
</div>

<style>
.explorer,
.main {
  display: flex;
  flex: 1;
  min-width: 0;
  min-height: 0;
}

aside {
  width: clamp(330px, 29%, 440px);
  border-left: var(--border);
  background: var(--surface);
}

.closed,
.handle {
  display: none;
}

.head {
  padding-inline: var(--space-2);
  border-bottom: var(--border);
}

[role="tablist"] {
  gap: 0;
}

[role="tab"] {
  min-height: max(40px, var(--control));
  margin-bottom: -1px;
  padding-inline: var(--space-2);
  border-width: 0 0 2px;
  border-color: transparent;
  border-radius: 0;
  background: none;
  color: var(--quiet);
}

[role="tab"]:hover,
aside:not(.closed) [aria-selected="true"] {
  color: var(--text);
}

aside:not(.closed) [aria-selected="true"] {
  border-color: var(--accent);
}

.content {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: auto;
}

/* A phone that is held sideways has no height to spare, and keeps the panel at its side. */
@media (width <= 600px), (width <= 760px) and (height > 480px) {
  .explorer {
    flex-direction: column;
  }

  aside {
    width: auto;
    height: 48%;
    padding-bottom: env(safe-area-inset-bottom);
    border-top: var(--border);
    border-left: 0;
  }

  .closed {
    display: flex;
    height: auto;
  }

  .handle {
    display: flex;
  }
}
</style>
