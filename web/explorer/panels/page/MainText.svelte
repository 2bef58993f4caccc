<script lang="ts">
import { copyText } from "../../../ui/clipboard.ts";
import Button from "../../../ui/icons/Button.svelte";
import Part from "../parts/Part.svelte";

const { markdown }: { markdown: string } = $props();
let shown: HTMLElement;
let outcome = $state("");

async function copy(): Promise<void> {
  const isCopied = await copyText(markdown);
  if (!isCopied) getSelection()?.selectAllChildren(shown);
  outcome = isCopied ? "Copied." : "The browser would not copy it, so it is selected for you to copy.";
}
</script>

<Part title="Main text" note="Markdown">
  <div class="row">
    <Button icon="file" label="Copy" onclick={copy} />
    <span class="small quiet" role="status">{outcome}</span>
  </div>
  <pre class="breakable" bind:this={shown}>{markdown}</pre>
</Part>

<style>
pre {
  font-size: 12px;
}
</style>
