<!-- @component What can be done with a heading. It has no page, and so no report that could offer this. -->
<script lang="ts">
import { counted } from "../../../worker/model/text.ts";
import { sectionsOf } from "../../layout/tree/sections.ts";
import Button from "../../ui/icons/Button.svelte";
import Name from "../../ui/Name.svelte";
import { getExploration } from "../state/exploration.svelte.ts";

const { place, onfocus }: { place: number; onfocus(): void } = $props();
const exploration = getExploration();
const { graph, lookup } = $derived(exploration);
const folded = $derived(exploration.folded.includes(place));
</script>

<section class="card row wrap" aria-label="Section: {lookup.name(place)}">
  <strong class="clip"><Name text={lookup.name(place)} /></strong>
  <span class="quiet">{counted(sectionsOf(graph).pages(place).length, "page")}</span>
  <Button icon="focus" label="Focus" onclick={onfocus} />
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
