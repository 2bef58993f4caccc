<script lang="ts">
import { formatBytes } from "../format.ts";
import FileButton from "./FileButton.svelte";

let { file = $bindable(), accept, hint }: { file: File | undefined; accept: string; hint: string } = $props();
</script>

<div class="row">
  <FileButton {accept} onfile={(chosen) => (file = chosen)} label="Choose a file" />
  <span class="quiet breakable">{file ? `${file.name}, ${formatBytes(file.size)}` : hint}</span>
</div>
