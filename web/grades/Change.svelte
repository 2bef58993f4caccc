<script lang="ts">
const { by }: { by: number | null } = $props();
const size = $derived(Number(Math.abs(by ?? 0).toFixed(1)));
const sign = $derived((by ?? 0) < 0 ? "−" : "+");
</script>

{#if by !== null && size > 0}
  <strong class="small {by < 0 ? "error" : "ok"}" title="Since the scan before">{sign}{size}</strong>
{/if}
