<!-- @component A list as a table. Each snippet is the cells of one row. -->
<script lang="ts" generics="Item">
import type { Snippet } from "svelte";
import type { List } from "../live.svelte.ts";
import Listed from "./Listed.svelte";

interface Props {
  list: List<Item>;
  empty: { title: string; text?: string };
  headings: Snippet;
  cells: Snippet<[Item]>;
}

const { list, empty, headings, cells }: Props = $props();
</script>

<Listed {list} {empty}>
  {#snippet children(items)}
    <table>
      <thead>
        <tr>
          {@render headings()}
        </tr>
      </thead>
      <tbody>
        {#each items as item}
          <tr>
            {@render cells(item)}
          </tr>
        {/each}
      </tbody>
    </table>
  {/snippet}
</Listed>
