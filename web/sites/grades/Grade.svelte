<!-- @component A grade in its band's colour. A `strong` one is a score. -->
<script lang="ts">
import { formatGrade, toneOf } from "../words.ts";

const { grade, strong = false }: { grade: number | null; strong?: boolean } = $props();
const tone = $derived(toneOf(grade));
</script>

<span class={[strong || tone !== "ok" ? tone : "quiet", { strong: strong && grade !== null }]}
  >{formatGrade(grade)}</span
>

<style>
span {
  display: inline-block;
  min-width: 34px;
  text-align: center;
}

.strong {
  padding-block: 2px;
  border-radius: var(--radius);
  background: color-mix(in srgb, currentcolor 10%, transparent);
  font-weight: 650;
}
</style>
