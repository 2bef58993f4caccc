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

function show(dialog: HTMLDialogElement): () => void {
  const opener = document.activeElement;
  dialog.showModal();
  dialog.querySelector<HTMLElement>("input, select, textarea")?.focus();
  return () => {
    if (opener instanceof HTMLElement) opener.focus();
  };
}
</script>

<dialog class="card floating" aria-label={title} closedby="any" {onclose} {@attach show}>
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
