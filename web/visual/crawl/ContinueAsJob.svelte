<!-- @component Starts a job with the address and options of a crawl that hit a limit, but without its `maxPages`. -->
<script lang="ts">
import type { Graph } from "../../../worker/model/graph/graph.ts";
import { startJob } from "../../jobs/address.ts";
import { type CrawlRequest, withOptions } from "../address.ts";

const { request, graph }: { request: CrawlRequest; graph: Graph } = $props();
let busy = $state(false);
let refusal = $state("");

async function start(): Promise<void> {
  busy = true;
  // A job checks fewer resources by default, so it is told to check the same ones as the map.
  const verify = String(graph.graph.options.verify);
  const { target, options } = withOptions(request, { maxPages: null, refresh: null, verify });
  refusal = (await startJob(target, options))?.detail ?? "";
  busy = false;
}
</script>

<button type="button" title="Crawl the whole site on the server" disabled={busy} onclick={start}>
  Continue as a job
</button>
{#if refusal}
  <p class="error breakable" role="alert">{refusal}</p>
{/if}
