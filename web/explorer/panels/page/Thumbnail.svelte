<script lang="ts">
import { THUMBNAIL_SIZE } from "../../../../worker/model/content/thumbnail.ts";

const { src }: { src: string } = $props();
</script>

<img {src} alt="The top of the page" width={THUMBNAIL_SIZE.width} height={THUMBNAIL_SIZE.height}>

<style>
img {
  max-width: 100%;
  height: auto;
  border: var(--border);
  border-radius: var(--radius);
}
</style>
