<!-- @component The app inside an exported HTML file: one graph, and no server. -->
<script lang="ts">
import type { Graph } from "../../worker/model/graph/graph.ts";
import Explorer from "../explorer/Explorer.svelte";
import TopBar from "../shell/TopBar.svelte";
import { formatDate } from "../ui/format.ts";

const { graph }: { graph: Graph } = $props();
let earlier: Graph | null = $state.raw(null);
</script>

<TopBar home="#">
  <p class="grow clip quiet">{graph.graph.url}, as crawled on {formatDate(graph.graph.startedAt)}</p>
</TopBar>
<main><Explorer {graph} {earlier} oncompare={(chosen) => (earlier = chosen)} /></main>
