<!-- @component Crawls what the address asks for, for as long as it is shown. For another target, make another view. -->
<script lang="ts">
import { untrack } from "svelte";
import { ranItsCourse } from "../../../worker/model/changes/comparable.ts";
import type { Graph } from "../../../worker/model/graph/graph.ts";
import { FORMAT_VERSION } from "../../../worker/model/store/crawl-data.ts";
import Explorer from "../../explorer/Explorer.svelte";
import { comparison } from "../../explorer/state/comparison.svelte.ts";
import { router } from "../../services/router.svelte.ts";
import Button from "../../ui/icons/Button.svelte";
import Icon from "../../ui/icons/Icon.svelte";
import {
  auditHref,
  type CrawlRequest,
  eventsRequest,
  holdsSecrets,
  jsonHref,
  requestFrom,
  visualHref,
  withOptions,
  withoutCredentials,
} from "../address.ts";
import { attempts, keepFreshCrawl, lostFreshCrawl } from "../attempts.svelte.ts";
import { mapLogin } from "../map-login.ts";
import { rememberCrawl } from "../recent.ts";
import BareStartNotice from "./BareStartNotice.svelte";
import CrawlControls from "./CrawlControls.svelte";
import CrawlProblem from "./CrawlProblem.svelte";
import { LiveCrawl } from "./live-crawl.svelte.ts";
import StopNotice from "./StopNotice.svelte";

const { request }: { request: CrawlRequest } = $props();
const name = untrack(() => withoutCredentials(request.target));
let crawl: LiveCrawl | undefined = $state.raw();
/** The last crawl that ended with a map. */
let kept: LiveCrawl | undefined = $state.raw();
/** The last one that was not stopped and did not fail, which the next is compared with. */
let base: LiveCrawl | undefined;
/** During "Crawl again": what the kept map was compared with, which comes back unless a new map does. */
let suspended: { earlier: Graph | null } | undefined = $state.raw();
let fresh = false;
/** A finished map stays until the next crawl has a page to show, and comes back if that crawl fails. */
const shown = $derived(kept && (!crawl?.graph || crawl.problem) ? kept : crawl);
const earlier = $derived(suspended && shown === kept ? suspended.earlier : comparison.of(name));
/** The options that the server echoed when the crawl started. They are known once there is a page to show. */
const echoed = $derived(crawl?.graph?.graph.options);

$effect.pre(() => {
  void attempts.count;
  fresh = attempts.takeFresh() || lostFreshCrawl(name);
  if (fresh) keepFreshCrawl(name);
  if (fresh) untrack(compareWithLast);
  const events = eventsRequest(mapLogin.added(request), fresh);
  const started = untrack(() => new LiveCrawl(events));
  crawl = started;
  return () => {
    started.discard();
    giveUp();
  };
});

$effect(() => {
  if (echoed) untrack(() => rememberCrawl(request, echoed));
});

$effect(() => {
  // A reload fails the request too, and the page after it must go on with the fresh crawl.
  if (!crawl || crawl.running || crawl.paused || crawl.problem) return;
  if (crawl.graph) {
    kept = crawl;
    if (ranItsCourse(crawl.graph.graph.stop)) base = crawl;
    suspended = undefined;
  }
  untrack(giveUp);
});

function compareWithLast(): void {
  if (!kept) return;
  suspended = { earlier: comparison.of(name) };
  // A map that was stopped is no base, so a comparison that it was shown with goes on.
  comparison.set(name, (kept === base ? null : suspended.earlier) ?? base?.graph ?? null);
}

/** Undoes what was set up for a crawl that is no longer under way. */
function giveUp(): void {
  keepFreshCrawl("");
  if (suspended) compareWith(suspended.earlier);
}

function compareWith(graph: Graph | null): void {
  suspended = undefined;
  comparison.set(name, graph);
}

function crawlFrom(target: string): void {
  if (shown?.graph) router.go(visualHref(requestFrom(target, request, shown.graph.graph)));
}

function checkEverything(): void {
  if (!shown?.graph) return;
  const href = auditHref(request, shown.graph.graph);
  // If this was tried and then given up, the address already asks for it.
  if (href.startsWith(`${visualHref(request)}#`)) attempts.retry();
  router.go(href);
}

function graphRequest(url: string, changes: Record<string, string>): Request {
  const from = requestFrom(url, request, (shown?.graph ?? emptyGraph(name)).graph);
  return eventsRequest(mapLogin.added(withOptions(from, { rules: null, ...changes })), false, "/json");
}

function keepMap(): void {
  crawl?.discard();
  giveUp();
  crawl = kept;
}

/** Stands in until a crawl's first page arrives, so that the map is ready when it does. */
function emptyGraph(url: string): Graph {
  return {
    directed: true,
    multigraph: false,
    graph: {
      version: FORMAT_VERSION,
      url,
      startedAt: new Date().toISOString(),
      ms: 0,
      stop: "cancelled",
      pending: 0,
      scope: null,
      options: {},
      resources: [],
      findings: [],
    },
    nodes: [],
    edges: [],
  };
}

const retry = (): void => attempts.retry({ fresh });
</script>

{#key shown}
  {#if shown?.bareStart && !shown.running && !earlier}
    <div class="padded alone">
      <h1 class="spoken">{name}</h1>
      <BareStartNotice start={shown.bareStart} {request} />
    </div>
  {:else if crawl && shown && (shown.running || shown.graph)}
    {const live = $derived(shown)}
    {const latest = $derived(crawl)}
    {const growing = $derived(live.running || live.paused)}
    <Explorer
      graph={live.graph ?? emptyGraph(name)}
      crawl={live.data}
      {growing}
      paused={live.paused}
      onCrawlFrom={crawlFrom}
      checkEverything={latest.running ? undefined : checkEverything}
      {graphRequest}
      {earlier}
      oncompare={compareWith}
    >
      {#snippet status()}
        {#if latest.running || latest.paused}
          <CrawlControls crawl={latest} target={name} oncancel={kept ? keepMap : () => router.go("/")} />
        {:else if latest.problem}
          <CrawlProblem
            problem={latest.problem}
            {request}
            onretry={retry}
            onkeep={latest === live ? undefined : keepMap}
          />
        {:else if live.graph}
          <StopNotice graph={live.graph} {request} />
        {/if}
      {/snippet}
      {#snippet actions()}
        <Button
          icon="refresh"
          label="Crawl again"
          disabled={growing || latest.running}
          onclick={() => attempts.retry({ fresh: true })}
        />
        {#if live.graph && !holdsSecrets(mapLogin.added(request), live.graph.graph)}
          <a class="button" href={jsonHref(request)} target="_blank" rel="noreferrer"
            ><Icon name="external" /> JSON</a
          >
        {/if}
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
