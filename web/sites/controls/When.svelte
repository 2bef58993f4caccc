<script lang="ts">
import { formatDate } from "../../ui/format.ts";
import { updates } from "../updates.svelte.ts";
import { fromNow } from "../words.ts";

const { at }: { at: string } = $props();
const text = $derived.by(() => {
  void updates.ticks;
  return fromNow(at);
});
</script>

<time datetime={at} title={formatDate(at)}>{text}</time>
