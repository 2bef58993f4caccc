<!-- @component A graph from any source, as a map with its panels and table. It fills a flex column. -->
<script lang="ts">
import type { Snippet } from "svelte";
import type { Graph } from "../../worker/model/graph/graph.ts";
import type { CrawlData } from "../../worker/model/store/crawl-data.ts";
import Lazy from "../ui/Lazy.svelte";
import MapStage from "./map/MapStage.svelte";
import SummaryPanel from "./panels/SummaryPanel.svelte";
import { Exploration, type ServerSource, setExploration } from "./state/exploration.svelte.ts";
import Toolbar from "./toolbar/Toolbar.svelte";
import Workspace from "./Workspace.svelte";

interface Props {
  /** Node ids must keep their meaning while it grows: for another crawl, make another explorer. */
  graph: Graph;
  crawl?: CrawlData;
  server?: ServerSource;
  earlier?: Graph | null;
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
let compared: Graph | null = null;
let hasShownFindings = $state(false);

$effect(() => {
  if (view.panel === "findings") hasShownFindings = true;
});

function oncompare(chosen: Graph | null): void {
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
<Workspace>
  <MapStage {...stage} />
  {#if view.table}
    <Lazy load={() => import("./table/PageTable.svelte")} />
  {/if}
  {#snippet panel()}
    {#if view.panel === "summary"}
      <SummaryPanel {actions} />
    {:else if view.panel === "page"}
      <Lazy load={() => import("./panels/page/PagePanel.svelte")} props={{ onCrawlFrom }} />
    {:else if view.panel === "changes"}
      <Lazy load={() => import("./panels/ChangesPanel.svelte")} props={{ oncompare }} />
    {/if}
    <!-- The findings stay behind the other panels, so that the lists that were opened in them stay open. -->
    {#if hasShownFindings}
      <div hidden={view.panel !== "findings"}>
        <Lazy load={() => import("./panels/findings/FindingsPanel.svelte")} />
      </div>
    {/if}
  {/snippet}
</Workspace>
