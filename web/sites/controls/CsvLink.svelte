<script lang="ts">
import { type QueryParameters, withQuery } from "../../services/router.svelte.ts";
import Icon from "../../ui/icons/Icon.svelte";

const { route, query }: { route: string; query: QueryParameters } = $props();
</script>

<a class="button" download href={withQuery(`/api/sites${route}`, query)}
  ><Icon name="download" /> <span class="wide-only">CSV</span></a
>
