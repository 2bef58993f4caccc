<!-- @component The map above its table, with a panel beside them or, on a phone, below. It fills a flex column. -->
<script lang="ts">
import type { Snippet } from "svelte";
import SidePanel from "./panels/SidePanel.svelte";
import type { Panel } from "./state/view-state.svelte.ts";

const { children, panel, panels }: { children: Snippet; panel: Snippet; panels?: Panel[] } = $props();
</script>

<div class="explorer">
  <div class="column grow">{@render children()}</div>
  <SidePanel {panels}>{@render panel()}</SidePanel>
</div>

<style>
div {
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
