<!-- @component Takes a file dropped anywhere in the window. -->
<script lang="ts">
import Icon from "../ui/icons/Icon.svelte";

interface Props {
  /** There is a map to compare the file with. */
  comparable: boolean;
  onfile: (file: File, purpose: "show" | "compare") => void;
}

const { comparable, onfile }: Props = $props();
let aim: "show" | "compare" | null = $state(null);

function aimOf({ target }: DragEvent): "show" | "compare" {
  return target instanceof Element && target.closest("[data-compare]") ? "compare" : "show";
}

function over(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  aim = aimOf(event);
}

function leave({ relatedTarget }: DragEvent): void {
  if (!relatedTarget) aim = null;
}

function drop(event: DragEvent): void {
  const file = event.dataTransfer?.files[0];
  aim = null;
  if (!file) return;
  event.preventDefault();
  onfile(file, aimOf(event));
}
</script>

<svelte:window ondragover={over} ondragleave={leave} ondrop={drop} />

{#if aim}
  <div class="zones">
    <p class={["card row open", { aimed: aim === "show" }]}>
      <Icon name="file" /> Drop a saved graph to open it
    </p>
    {#if comparable}
      <p class={["card row", { aimed: aim === "compare" }]} data-compare>
        <Icon name="compare" /> Compare the map with it
      </p>
    {/if}
  </div>
{/if}

<style>
.zones {
  position: fixed;
  inset: 0;
  z-index: 20;
  display: flex;
  gap: var(--space-4);
  padding: var(--space-5);
  background: var(--veil);
}

p {
  flex: 1;
  justify-content: center;
  border: 2px dashed var(--strong-line);
  font-size: var(--large);
  opacity: 0.92;
}

.open {
  flex: 2;
}

.aimed {
  border-color: var(--accent);
}
</style>
