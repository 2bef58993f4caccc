<script lang="ts">
import Dialog from "../../ui/dialogs/Dialog.svelte";
import Checkbox from "../../ui/forms/Checkbox.svelte";
import { SHORTCUTS } from "./shortcuts.ts";

const KEY_CAPS: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

let { lettersOn = $bindable(), onclose }: { lettersOn: boolean; onclose: () => void } = $props();
</script>

<Dialog title="Keyboard shortcuts" {onclose}>
  <dl>
    {#each [...SHORTCUTS, { keys: ["?"], does: "This list" }] as { keys, does } (does)}
      <div class="row">
        <dt class="grow">{does}</dt>
        <dd class="row">
          {#each keys as key (key)}
            <kbd>{KEY_CAPS[key] ?? key}</kbd>
          {/each}
        </dd>
      </div>
    {/each}
  </dl>
  <p class="quiet">
    Drag a page to move it with its section. Use the right button, or a long press, to move it alone.
    Double-click a section to fold it.
  </p>
  <Checkbox label="Use shortcuts of one character" bind:checked={lettersOn} />
</Dialog>

<style>
dl > div {
  padding-block: var(--space-1);
  border-bottom: var(--border);
}

dd {
  gap: var(--space-1);
}
</style>
