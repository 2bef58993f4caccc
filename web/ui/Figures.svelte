<!-- @component A row of headline figures. -->
<script lang="ts">
import { formatCount } from "./format.ts";

/** A value that is not text is a count. A count of zero does not take its `tone`. */
const { figures }: { figures: { label: string; value: string | number | null; tone?: string }[] } = $props();
</script>

<dl class="row wrap">
  {#each figures as { label, value, tone } (label)}
    <div>
      <dt class="small quiet">{label}</dt>
      <dd class={value ? tone : undefined}>{typeof value === "string" ? value : formatCount(value)}</dd>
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
