<!-- @component Steps through a list whose cursor is an offset. -->
<script lang="ts">
import { formatCount } from "../format.ts";

interface Props {
  offset: number;
  limit: number;
  total: number;
  onturn: (offset: number) => void;
}

const { offset, limit, total, onturn }: Props = $props();
</script>

{#if total > limit || offset > 0}
  <div class="row">
    <span class="grow quiet">
      {formatCount(offset + 1)}–{formatCount(Math.min(offset + limit, total))} of {formatCount(total)}
    </span>
    <button type="button" disabled={offset === 0} onclick={() => onturn(offset - limit)}>Previous</button>
    <button type="button" disabled={offset + limit >= total} onclick={() => onturn(offset + limit)}>
      Next
    </button>
  </div>
{/if}
