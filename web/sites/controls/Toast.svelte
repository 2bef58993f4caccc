<script lang="ts">
import Icon from "../../ui/icons/Icon.svelte";
import IconButton from "../../ui/icons/IconButton.svelte";
import { toast } from "../requests.svelte.ts";

const SHOWN_MS = 8000;

const dismiss = (): void => (toast.latest = undefined);

// A failure stays until the user dismisses it.
$effect(() => {
  if (!toast.latest || toast.latest.failed) return;
  const timer = setTimeout(dismiss, SHOWN_MS);
  return () => clearTimeout(timer);
});
</script>

<div role="status">
  {#if toast.latest}
    <div class="card floating row">
      <span class={toast.latest.failed ? "error" : "ok"}
        ><Icon name={toast.latest.failed ? "error" : "check"} /></span
      >
      <p class="grow breakable">{toast.latest.text}</p>
      <IconButton icon="close" label="Dismiss" onclick={dismiss} />
    </div>
  {/if}
</div>

<style>
.card {
  position: fixed;
  inset: auto 0 var(--space-4);
  z-index: 20;
  width: fit-content;
  max-width: min(640px, 100% - 2 * var(--space-4));
  margin-inline: auto;
  padding: 6px 6px 6px var(--space-4);
}
</style>
