<script lang="ts">
const { by }: { by: number | null } = $props();
const size = $derived(Number(Math.abs(by ?? 0).toFixed(1)));
</script>

{#if by !== null && size > 0}
  <span class={["small", by < 0 ? "error" : "ok"]} title="Since the scan before"
    >{by < 0 ? "−" : "+"}{size}</span
  >
{/if}

<style>
span {
  font-weight: 600;
}
</style>
