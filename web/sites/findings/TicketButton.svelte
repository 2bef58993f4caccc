<script lang="ts">
import { copyText } from "../../ui/clipboard.ts";
import Dialog from "../../ui/dialogs/Dialog.svelte";
import Button from "../../ui/icons/Button.svelte";
import { showToast, textAt } from "../requests.svelte.ts";

const { route }: { route: string } = $props();
/** What the browser would not copy, and the user must. */
let uncopied: string | undefined = $state();

async function copy(): Promise<void> {
  const ticket = textAt(`${route}/ticket`);
  if (await copyText(ticket)) showToast("Copied the ticket, in Markdown.");
  else uncopied = await ticket;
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
