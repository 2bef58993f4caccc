<!-- @component Stands in the place of the map when the start is a file, or is empty. -->
<script lang="ts">
import type { BareStart } from "../../../worker/model/graph/start-notes.ts";
import ProblemNotice from "../../ui/ProblemNotice.svelte";
import { type CrawlRequest, optionsFor, visualHref } from "../address.ts";
import { attempts } from "../attempts.svelte.ts";

const { start, request }: { start: BareStart; request: CrawlRequest } = $props();
const home = $derived(new URL("/", start.url).href);
</script>

<ProblemNotice problem={{ title: `This address is ${start.is}, not a page`, detail: start.detail }}>
  {#if home !== start.url}
    <a class="button primary" href={visualHref({ target: home, options: optionsFor(home, request) })}
      >Map the site’s home page</a
    >
  {:else}
    <button type="button" class="primary" onclick={() => attempts.retry({ fresh: true })}>Try again</button>
  {/if}
  <a class="button" href="/">Map another site</a>
</ProblemNotice>
