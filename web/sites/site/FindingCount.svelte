<!-- @component A link to some of a site's findings. It counts the list that it opens, which rechecks change between scans. -->
<script lang="ts">
import type { Change } from "../../../worker/model/catalogue/finding.ts";
import type { ListResponse } from "../../services/paged-list.svelte.ts";
import { withQuery } from "../../services/router.svelte.ts";
import { formatCount } from "../../ui/format.ts";
import { loadLive } from "../requests.svelte.ts";

const { site, change }: { site: number; change: Change } = $props();
const query = $derived({ change, latest: change === "mended" ? "true" : undefined });
const list = loadLive<ListResponse<unknown>>(() => withQuery(`/${site}/findings`, { ...query, limit: 1 }));
</script>

<a href={withQuery(`/sites/${site}/findings`, query)}>{formatCount(list.value?.total ?? null)} {change}</a>
