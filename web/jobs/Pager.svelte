<!-- @component Steps through a list whose cursor is an offset. -->
<script lang="ts">
import { formatCount } from "../ui/format.ts";

let { offset = $bindable(), limit, total }: { offset: number; limit: number; total: number } = $props();
</script>

{#if total > limit || offset > 0}
  <div class="row">
    <span class="grow small quiet">
      {formatCount(offset + 1)} to {formatCount(Math.min(offset + limit, total))} of {formatCount(total)}
    </span>
    <button type="button" disabled={offset === 0} onclick={() => (offset -= limit)}>Previous</button>
    <button type="button" disabled={offset + limit >= total} onclick={() => (offset += limit)}>Next</button>
  </div>
{/if}
