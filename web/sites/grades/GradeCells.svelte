<!-- @component A table's five columns of grades: a row's cells, or without `grades` their headings. -->
<script lang="ts">
import type { Grades } from "../../../worker/model/grades/grade.ts";
import { CATEGORIES } from "../../../worker/model/rules/category.ts";
import { CATEGORY_LABELS } from "../words.ts";
import Grade from "./Grade.svelte";

const { grades }: { grades?: Grades } = $props();
</script>

{#each CATEGORIES as category (category)}
  {#if grades}
    <td class="middle roomy"><Grade grade={grades[category]} /></td>
  {:else}
    <th class="middle roomy">{CATEGORY_LABELS[category]}</th>
  {/if}
{/each}
