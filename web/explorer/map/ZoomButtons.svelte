<script lang="ts">
import { type MapView, ZOOM_STEP } from "../../map/map-view.ts";
import IconButton from "../../ui/icons/IconButton.svelte";

const { map }: { map: MapView | undefined } = $props();
let isRearranged = $state(false);

$effect(() => map?.watchRearranged((value) => (isRearranged = value)));
</script>

{#if isRearranged}
  <IconButton icon="refresh" label="Reset layout" onclick={() => map?.resetLayout()} />
{/if}
<IconButton icon="plus" label="Zoom in" onclick={() => map?.zoomBy(ZOOM_STEP)} />
<IconButton icon="minus" label="Zoom out" onclick={() => map?.zoomBy(1 / ZOOM_STEP)} />
<IconButton icon="fit" label="Fit the whole map" onclick={() => map?.fit()} />
