<script lang="ts">
import type { MapView } from "../../map/map-view.ts";
import IconButton from "../../ui/icons/IconButton.svelte";
import { ZOOM_STEP } from "../toolbar/shortcuts.ts";

const { map }: { map: MapView | undefined } = $props();
</script>

<IconButton icon="plus" label="Zoom in" onclick={() => map?.zoomBy(ZOOM_STEP)} />
<IconButton icon="minus" label="Zoom out" onclick={() => map?.zoomBy(1 / ZOOM_STEP)} />
<IconButton icon="fit" label="Fit the whole map" onclick={() => map?.fit()} />
