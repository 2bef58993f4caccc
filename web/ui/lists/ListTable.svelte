<!-- @component A paged list as a table. One that is paged by scrolling makes a virtual table. -->
<script lang="ts" generics="Row">
import type { ComponentProps } from "svelte";
import ListView from "./ListView.svelte";
import Table from "./Table.svelte";

type Props = Omit<ComponentProps<typeof ListView<Row>>, "children"> &
  Omit<ComponentProps<typeof Table<Row>>, "rows">;

let { list, empty, sort = $bindable(), ...table }: Props = $props();
const virtual = $derived(list.paging === "scroll");
</script>

<ListView {list} {empty}
  ><Table {...table} {virtual} bind:sort rows={virtual ? list : list.items} /></ListView
>
