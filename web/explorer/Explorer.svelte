<!-- @component A graph from any source, as a map with its panels and table. It fills a flex column. -->
<script lang="ts">
import type { Snippet } from "svelte";
import type { AnyGraph } from "../../worker/model/light/light-graph.ts";
import type { CrawlData } from "../../worker/model/store/crawl-data.ts";
import NotLoaded from "../ui/NotLoaded.svelte";
import MapStage from "./map/MapStage.svelte";
import PageTable from "./PageTable.svelte";
import FindingsPanel from "./panels/findings/FindingsPanel.svelte";
import PagePanel from "./panels/page/PagePanel.svelte";
import SidePanel from "./panels/SidePanel.svelte";
import SummaryPanel from "./panels/SummaryPanel.svelte";
import { Exploration, type OnServer, setExploration } from "./state/exploration.svelte.ts";
import Toolbar from "./toolbar/Toolbar.svelte";

interface Props {
  /** Node ids must keep their meaning while it grows: for another crawl, make another explorer. */
  graph: AnyGraph;
  crawl?: CrawlData;
  server?: OnServer;
  earlier?: AnyGraph | null;
  growing?: boolean;
  paused?: boolean;
  onCrawlFrom?: (url: string) => void;
  /** Shown over the map. */
  status?: Snippet;
  /** Buttons for the summary panel. */
  actions?: Snippet;
}

let {
  graph,
  crawl,
  server,
  earlier = $bindable(null),
  growing = false,
  onCrawlFrom,
  actions,
  ...stage
}: Props = $props();
const exploration = setExploration(new Exploration(() => ({ graph, crawl, server, earlier, growing })));
const { view } = exploration;
let compared: AnyGraph | null = null;
let hasShownFindings = $state(false);

$effect(() => {
  if (view.panel === "findings") hasShownFindings = true;
});

function oncompare(chosen: AnyGraph | null): void {
  earlier = chosen;
}

// Opens the Changes panel when there is a new earlier graph, but not before the crawl has ended.
$effect(() => {
  if (earlier && earlier !== compared && !growing) exploration.openPanel("changes");
  if (!growing) compared = earlier;
});
</script>

<h1 class="spoken">Map of {graph.graph.url}</h1>
<Toolbar />
<div class="explorer">
  <div class="column grow">
    <MapStage {...stage} />
    {#if view.table}
      <PageTable />
    {/if}
  </div>
  <SidePanel>
    {#if view.panel === "summary"}
      <SummaryPanel {actions} />
    {:else if view.panel === "page"}
      <PagePanel {onCrawlFrom} />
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
        <FindingsPanel />
      </div>
    {/if}
  </SidePanel>
</div>

<style>
.explorer,
.column {
  display: flex;
  flex: 1;
  min-width: 0;
  min-height: 0;
}

@media (width <= 760px) {
  .explorer {
    flex-direction: column;
  }
}
</style>
