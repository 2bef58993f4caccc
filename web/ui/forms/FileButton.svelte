<script lang="ts">
import type { Snippet } from "svelte";

const { accept, onfile, children }: { accept: string; onfile: (file: File) => void; children: Snippet } =
  $props();
let input: HTMLInputElement | undefined;

function take({ currentTarget }: { currentTarget: HTMLInputElement }): void {
  const file = currentTarget.files?.[0];
  // Emptied, so that choosing the same file again is a change too.
  currentTarget.value = "";
  if (file) onfile(file);
}
</script>

<button type="button" onclick={() => input?.click()}>{@render children()}</button>
<input type="file" hidden {accept} onchange={take} bind:this={input}>
