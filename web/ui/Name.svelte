<!-- @component A site's own words on one line, which is cut short where its reading stops. -->
<script lang="ts">
import { directionOf } from "../layout/writing.ts";

const { text, class: look }: { text: string; class?: string } = $props();
</script>

<span class={["clip", look]} dir={directionOf(text)}>{text}</span>

<style>
span {
  display: block;
}

/* It lines up with the names above and below it, whichever way they read. */
[dir="rtl"] {
  text-align: left;
}
</style>
