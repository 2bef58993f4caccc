<script lang="ts">
import Icon from "../../ui/icons/Icon.svelte";
import { type Parameters, withQuery } from "../address.ts";

const { route, query }: { route: string; query: Parameters } = $props();
</script>

<a class="button" download href={withQuery(`/api/sites${route}`, query)}
  ><Icon name="download" /> <span class="wide-only">CSV</span></a
>
