<!-- @component A modal dialog, open for as long as it is rendered. -->
<script lang="ts">
import type { Snippet } from "svelte";
import IconButton from "../icons/IconButton.svelte";

interface Props {
  title: string;
  onclose: () => void;
  children: Snippet;
}

const { title, onclose, children }: Props = $props();
/** A selection that is dragged out of a field ends in a click outside too, and must not close the dialog. */
let wasPressedOutside = false;

function show(dialog: HTMLDialogElement): () => void {
  const opener = document.activeElement;
  dialog.showModal();
  dialog.querySelector<HTMLElement>("input, select, textarea")?.focus();
  return () => {
    if (opener instanceof HTMLElement) opener.focus();
  };
}

/** A press on the backdrop is the dialog's own. Safari has no `closedby`, which would do all this. */
function isOutside({ target, currentTarget, x, y }: MouseEvent & { currentTarget: HTMLElement }): boolean {
  const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
  return target === currentTarget && (x < left || x > right || y < top || y > bottom);
}
</script>

<!-- biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes it too -->
<dialog
  class="card floating"
  aria-label={title}
  {onclose}
  onpointerdown={(event) => (wasPressedOutside = isOutside(event))}
  onclick={(event) => wasPressedOutside && isOutside(event) && onclose()}
  {@attach show}
>
  <div class="stack">
    <div class="row">
      <h2 class="grow">{title}</h2>
      <IconButton icon="close" label="Close" onclick={onclose} />
    </div>
    {@render children()}
  </div>
</dialog>

<style>
dialog {
  width: 540px;
  padding: var(--space-4) var(--space-5) var(--space-5);
}

dialog::backdrop {
  background: var(--veil);
}
</style>
