<script lang="ts">
import Button from "../icons/Button.svelte";
import type { IconName } from "../icons/icons.ts";

type Props = { label: string; icon?: IconName; accept: string; onfile: (file: File) => void };

const { label, icon = "file", accept, onfile }: Props = $props();
let input: HTMLInputElement | undefined;

function take({ currentTarget }: { currentTarget: HTMLInputElement }): void {
  const file = currentTarget.files?.[0];
  // Emptied, so that choosing the same file again is a change too.
  currentTarget.value = "";
  if (file) onfile(file);
}
</script>

<Button {icon} {label} onclick={() => input?.click()} />
<input type="file" hidden {accept} onchange={take} bind:this={input}>
