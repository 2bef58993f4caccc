<!-- @component Crawls what the address asks for, for as long as it is shown. -->
<script lang="ts">
import { untrack } from "svelte";
import type { Graph } from "../../../worker/model/graph/graph.ts";
import Explorer from "../../explorer/Explorer.svelte";
import { emptyGraph } from "../../explorer/graph/empty-graph.ts";
import { router } from "../../services/router.svelte.ts";
import Button from "../../ui/icons/Button.svelte";
import Icon from "../../ui/icons/Icon.svelte";
import { type CrawlRequest, eventsHref, hrefFrom, jsonHref, withoutCredentials } from "../address.ts";
import { attempts } from "../attempts.svelte.ts";
import { rememberCrawl } from "../recent.ts";
import CrawlControls from "./CrawlControls.svelte";
import CrawlProblem from "./CrawlProblem.svelte";
import { LiveCrawl } from "./live-crawl.svelte.ts";
import StopNotice from "./StopNotice.svelte";

let { request, earlier = $bindable() }: { request: CrawlRequest; earlier: Graph | null } = $props();
let crawl: LiveCrawl | undefined = $state.raw();
let fresh = false;
const name = $derived(withoutCredentials(request.target));
/** The options that the server echoed when the crawl started. They are known once there is a page to show. */
const echoed = $derived(crawl?.graph?.graph.options);

$effect.pre(() => {
  void attempts.count;
  fresh = attempts.takeFresh();
  const href = eventsHref(request, fresh);
  const started = untrack(() => new LiveCrawl(href));
  crawl = started;
  return () => started.discard();
});

$effect(() => {
  if (echoed) untrack(() => rememberCrawl(request, echoed));
});

function crawlFrom(target: string): void {
  if (crawl?.graph) router.go(hrefFrom(target, request, crawl.graph.graph));
}

function crawlAgain(): void {
  earlier = crawl?.graph ?? null;
  attempts.retry({ fresh: true });
}

const retry = (): void => attempts.retry({ fresh });
</script>

{#key crawl}
  {#if crawl && (crawl.running || crawl.graph)}
    {const live = $derived(crawl)}
    {const growing = $derived(live.running || live.paused)}
    <Explorer
      graph={live.graph ?? emptyGraph(name)}
      crawl={live.data}
      {growing}
      paused={live.paused}
      onCrawlFrom={crawlFrom}
      bind:earlier
    >
      {#snippet status()}
        {#if growing}
          <CrawlControls crawl={live} target={name} oncancel={() => router.go("/")} />
        {:else if live.problem}
          <CrawlProblem problem={live.problem} {request} onretry={retry} />
        {:else if live.graph}
          <StopNotice graph={live.graph} {request} />
        {/if}
      {/snippet}
      {#snippet actions()}
        <Button icon="refresh" label="Crawl again" disabled={growing} onclick={crawlAgain} />
        <a class="button" href={jsonHref(request)} target="_blank" rel="noreferrer"
          ><Icon name="external" /> JSON</a
        >
      {/snippet}
    </Explorer>
  {:else if crawl}
    <div class="padded alone">
      <h1 class="spoken">{name}</h1>
      <CrawlProblem problem={crawl.problem} {request} onretry={retry} />
    </div>
  {/if}
{/key}

<style>
.alone {
  width: min(540px, 100%);
  margin: auto;
}
</style>
