<!-- @component A row of headline figures. -->
<script lang="ts">
const { figures }: { figures: { label: string; value: string; tone?: string }[] } = $props();
</script>

<dl class="row wrap">
  {#each figures as { label, value, tone } (label)}
    <div>
      <dt class="small quiet">{label}</dt>
      <dd class={tone}>{value}</dd>
    </div>
  {/each}
</dl>

<style>
dl {
  justify-content: space-between;
  gap: var(--space-2) var(--space-3);
}

dd {
  font-size: var(--large);
  font-weight: 600;
}
</style>
