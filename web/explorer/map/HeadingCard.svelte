<!-- @component What can be done with the heading that was clicked. It has no page, and so no report. -->
<script lang="ts">
import { counted } from "../../../worker/model/text.ts";
import { sectionsOf } from "../../layout/tree/sections.ts";
import Button from "../../ui/icons/Button.svelte";
import { getExploration } from "../state/exploration.svelte.ts";

const { place, onClose }: { place: number; onClose: () => void } = $props();
const exploration = getExploration();
const name = $derived(exploration.lookup.name(place));
const size = $derived(sectionsOf(exploration.graph).pages(place).length);
const folded = $derived(exploration.folded.includes(place));

function focus(): void {
  exploration.focus(place);
  onClose();
}
</script>

<section class="card row wrap" aria-label="Section: {name}">
  <strong class="clip">{name}</strong>
  <span class="quiet">{counted(size, "page")}</span>
  <Button icon="focus" label="Focus" onclick={focus} />
  <Button
    icon={folded ? "unfold" : "fold"}
    label={folded ? "Unfold" : "Fold"}
    onclick={() => exploration.toggleFold(place)}
  />
</section>

<style>
section {
  align-self: start;
  max-width: 100%;
  padding: var(--space-1) var(--space-1) var(--space-1) var(--space-3);
}
</style>
