<!-- @component Starts a job with a capped crawl's address and options, less its limit of pages. -->
<script lang="ts">
import type { Graph } from "../../../worker/model/graph/graph.ts";
import { jobHref, startJob } from "../../jobs/address.ts";
import { router } from "../../services/router.svelte.ts";
import { type CrawlRequest, withOptions } from "../address.ts";

const { request, graph }: { request: CrawlRequest; graph: Graph } = $props();
let busy = $state(false);
let refusal = $state("");

async function start(): Promise<void> {
  busy = true;
  // A job's default differs, and it should check what the map did.
  const verify = String(graph.graph.options.verify);
  const { target, options } = withOptions(request, { maxPages: null, refresh: null, verify });
  const { value, problem } = await startJob(target, options);
  busy = false;
  if (problem) refusal = problem.detail;
  else router.go(jobHref(value.id));
}
</script>

<button type="button" title="Crawl the whole site on the server" disabled={busy} onclick={start}>
  Continue as a job
</button>
{#if refusal}
  <p class="error breakable" role="alert">{refusal}</p>
{/if}
