<script lang="ts">
import type { Statistics } from "../../../worker/model/walk/schema.ts";
import Figures from "../../ui/Figures.svelte";
import { FIGURE_NAMES, FIGURES, formatFigure } from "../tables/columns.ts";

const { total }: { total: Statistics } = $props();
const figures = $derived(
  FIGURE_NAMES.map((name) => ({
    label: FIGURES[name],
    value: formatFigure(name, total),
    tone: name === "errors" && total.errors > 0 ? "error" : undefined,
  })),
);
</script>

<div><Figures {figures} /></div>

<style>
@media (width <= 520px) {
  div > :global(dl) {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
  }
}
</style>
