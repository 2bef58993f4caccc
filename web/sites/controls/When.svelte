<!-- @component A time as "3 days ago", which stays true as the page ages. -->
<script lang="ts">
import { formatDate } from "../../ui/format.ts";
import { updates } from "../requests.svelte.ts";
import { fromNow } from "../words.ts";

const { at }: { at: string | null } = $props();
const now = $derived.by(() => {
  void [updates.ticks, at];
  return Date.now();
});
</script>

{#if at}
  <time datetime={at} title={formatDate(at)}>{fromNow(at, now)}</time>
{:else}
  Never
{/if}
