<!-- @component A link to a crawled URL. Only http and https become links, since a crawled site could supply a `javascript:` URL. -->
<script lang="ts">
import { readable } from "../../worker/model/url/folder-path.ts";

const { url, text = readable(url) }: { url: string; text?: string } = $props();
</script>

{#if /^https?:\/\//.test(url)}
  <a href={url} title={url} target="_blank" rel="noreferrer">{text}</a>
{:else}
  {text}
{/if}

<style>
a:not(:hover) {
  text-decoration-color: color-mix(in srgb, currentcolor 30%, transparent);
}
</style>
