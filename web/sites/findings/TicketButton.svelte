<script lang="ts">
import Dialog from "../../ui/dialogs/Dialog.svelte";
import Button from "../../ui/icons/Button.svelte";
import { showToast, textAt } from "../requests.svelte.ts";

const { route }: { route: string } = $props();
let uncopied: string | undefined = $state();

async function copy(): Promise<void> {
  const value = await textAt(`${route}/ticket`);
  if (value === undefined) return;
  try {
    await navigator.clipboard.writeText(value);
    showToast("Copied the ticket, in Markdown.");
  } catch {
    // Browsers offer no clipboard to a page on plain http, so the user gets the text to copy.
    uncopied = value;
  }
}
</script>

<Button icon="file" label="Copy as a ticket" onclick={copy} />
{#if uncopied}
  <Dialog title="Copy this ticket" onclose={() => (uncopied = undefined)}>
    <textarea
      readonly
      rows="14"
      aria-label="Ticket"
      value={uncopied}
      onfocus={(event) => event.currentTarget.select()}
    ></textarea>
  </Dialog>
{/if}
