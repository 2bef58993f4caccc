<!-- @component The map above its table, with a panel beside them or, on a phone, below. It fills a flex column. -->
<script lang="ts">
import type { Snippet } from "svelte";
import SidePanel from "./panels/SidePanel.svelte";

const { children, panel }: { children: Snippet; panel: Snippet } = $props();
</script>

<div class="explorer">
  <div class="column grow">{@render children()}</div>
  <SidePanel>{@render panel()}</SidePanel>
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
