<!-- @component A score or a grade, as a badge in its band's colour. -->
<script lang="ts">
import { formatGrade, toneOf } from "../../grades/words.ts";

const { grade }: { grade: number | null } = $props();
</script>

<span class={[toneOf(grade), { known: grade !== null }]}>{formatGrade(grade)}</span>

<style>
span {
  display: inline-block;
  min-width: 34px;
  text-align: center;
}

.known {
  padding-block: 2px;
  border-radius: var(--radius);
  background: color-mix(in srgb, currentcolor 10%, transparent);
  font-weight: 650;
}
</style>
