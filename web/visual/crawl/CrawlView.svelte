<!-- @component Crawls what the address asks for, for as long as it is shown. -->
<script lang="ts">
import { untrack } from "svelte";
import { ranItsCourse } from "../../../worker/model/changes/comparable.ts";
import type { Graph } from "../../../worker/model/graph/graph.ts";
import { FORMAT_VERSION } from "../../../worker/model/store/crawl-data.ts";
import Explorer from "../../explorer/Explorer.svelte";
import { router } from "../../services/router.svelte.ts";
import Button from "../../ui/icons/Button.svelte";
import Icon from "../../ui/icons/Icon.svelte";
import ProblemNotice from "../../ui/ProblemNotice.svelte";
import {
  auditHref,
  type CrawlRequest,
  eventsRequest,
  holdsSecrets,
  jsonHref,
  optionsFor,
  requestFrom,
  visualHref,
  withOptions,
  withoutCredentials,
} from "../address.ts";
import { attempts } from "../attempts.svelte.ts";
import { keepFreshCrawl, lostFreshCrawl } from "../keep-across-reloads.svelte.ts";
import { rememberCrawl } from "../recent.ts";
import CrawlControls from "./CrawlControls.svelte";
import CrawlProblem from "./CrawlProblem.svelte";
import { LiveCrawl } from "./live-crawl.svelte.ts";
import StopNotice from "./StopNotice.svelte";

const FILE_KINDS: [type: RegExp, name: string][] = [
  [/^application\/pdf/, "a PDF"],
  [/^image\//, "an image"],
  [/^video\//, "a video"],
  [/^audio\//, "a sound file"],
];

let { request, earlier = $bindable() }: { request: CrawlRequest; earlier: Graph | null } = $props();
let crawl: LiveCrawl | undefined = $state.raw();
/** The last crawl of this target that ended with a map. */
let finished: { target: string; crawl: LiveCrawl } | undefined = $state.raw();
/** The last one that was not stopped and did not fail, which the next is compared with. */
let base: typeof finished;
let fresh = false;
const kept = $derived(finished?.target === request.target ? finished.crawl : undefined);
/** A finished map stays until the next crawl has a page to show, and comes back if that crawl fails. */
const shown = $derived(kept && (!crawl?.graph || crawl.problem) ? kept : crawl);
const name = $derived(withoutCredentials(request.target));
/** The options that the server echoed when the crawl started. They are known once there is a page to show. */
const echoed = $derived(crawl?.graph?.graph.options);

$effect.pre(() => {
  void attempts.count;
  fresh = attempts.takeFresh() || lostFreshCrawl(name);
  if (fresh) keepFreshCrawl(name);
  const events = eventsRequest(request, fresh);
  const started = untrack(() => new LiveCrawl(events));
  crawl = started;
  return () => {
    started.discard();
    keepFreshCrawl("");
  };
});

$effect(() => {
  if (echoed) untrack(() => rememberCrawl(request, echoed));
});

$effect(() => {
  if (!crawl || crawl.running || crawl.problem) return;
  keepFreshCrawl("");
  if (!crawl.graph) return;
  const ended = { target: untrack(() => request.target), crawl };
  finished = ended;
  if (ranItsCourse(crawl.graph.graph.stop)) base = ended;
});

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
  return eventsRequest(withOptions(from, { rules: null, ...changes }), false, "/json");
}

function crawlAgain(): void {
  const last = base?.target === request.target ? base.crawl : undefined;
  // A map that was stopped is no base, so a comparison that it was shown with goes on.
  earlier = (shown === last ? null : earlier) ?? last?.graph ?? null;
  attempts.retry({ fresh: true });
}

function keepMap(): void {
  crawl?.discard();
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

{#snippet notAPage(url: string, type: string)}
  {const kind = $derived(FILE_KINDS.find(([pattern]) => pattern.test(type))?.[1] ?? "a file")}
  {const home = $derived(new URL("/", url).href)}
  {const detail = $derived(`${url} is served as ${type}, so it has no links to map.`)}
  <ProblemNotice problem={{ title: `This address is ${kind}, not a page`, detail }}>
    {#if home !== url}
      <a class="button primary" href={visualHref({ target: home, options: optionsFor(home, request) })}
        >Map the site’s home page</a
      >
    {/if}
    <a class="button" href="/">Map another site</a>
  </ProblemNotice>
{/snippet}

{#key shown}
  {#if shown?.graph && shown.fileType && !shown.running}
    <div class="padded alone">
      <h1 class="spoken">{name}</h1>
      {@render notAPage(shown.graph.nodes[0]?.url ?? "", shown.fileType)}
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
      bind:earlier={() => (earlier === live.graph ? null : earlier), (graph) => (earlier = graph ?? null)}
    >
      {#snippet status()}
        {#if latest.running || latest.paused}
          <CrawlControls
            crawl={latest}
            target={name}
            oncancel={latest === live ? () => router.go("/") : keepMap}
          />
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
          onclick={crawlAgain}
        />
        {#if live.graph && !holdsSecrets(request, live.graph.graph)}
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
