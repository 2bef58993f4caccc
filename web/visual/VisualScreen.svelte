<!-- @component The map's screen: a live crawl, a saved graph, or the start dialog. -->
<script lang="ts">
import type { Graph } from "../../worker/model/graph/graph.ts";
import Explorer from "../explorer/Explorer.svelte";
import { openGraph } from "../explorer/graph/open-graph.ts";
import { router } from "../services/router.svelte.ts";
import { closeDialogs, showProblem } from "../ui/dialogs/open.ts";
import NotLoaded from "../ui/NotLoaded.svelte";
import { auditHref, requestAt, visualHref, withoutCredentials } from "./address.ts";
import CrawlView from "./crawl/CrawlView.svelte";
import DropZone from "./DropZone.svelte";
import { keepAcrossReloads } from "./keep-across-reloads.svelte.ts";

const request = $derived(requestAt(router.path, router.query));
const fileName = $derived(new URLSearchParams(router.query).get("file"));
const note = $derived(fileName ? `${fileName} was read from your disk. Open it again to see it.` : undefined);
let saved: { name: string; graph: Graph } | undefined = $state.raw();

const opened = $derived(saved?.name === fileName ? saved.graph : undefined);
const subject = $derived(request.target || opened);
/** The graph to compare with. It is kept when the same site is crawled again, and reset for another site or file. */
let earlier: Graph | null = $derived.by(() => {
  void subject;
  return null;
});

async function open(file: File, purpose: "show" | "compare" = "show"): Promise<void> {
  const { value: graph, problem } = await openGraph(file);
  closeDialogs();
  showProblem(problem);
  if (!graph) return;
  if (purpose === "compare") earlier = graph;
  else {
    saved = { name: file.name, graph };
    router.go(`/visual?file=${encodeURIComponent(file.name)}`);
  }
}

const address = $derived(withoutCredentials(request.target));
keepAcrossReloads(() => address, { get: () => earlier, set: (graph) => (earlier = graph) });

$effect(() => {
  // The browser keeps titles in its history, and shows them in its tabs.
  const name = address || fileName;
  document.title = name ? `${name} · sitelume` : "sitelume";
});
</script>

{#if request.target}
  <CrawlView {request} bind:earlier />
{:else if opened}
  {#key opened}
    <Explorer
      graph={opened}
      onCrawlFrom={(target) => router.go(visualHref({ target, options: "" }))}
      checkEverything={() => router.go(auditHref({ target: opened.graph.url, options: "" }, opened.graph))}
      bind:earlier
    />
  {/key}
{:else}
  {#await import("./StartDialog.svelte") then { default: StartDialog }}
    <StartDialog onfile={open} {note} />
  {:catch}
    <NotLoaded />
  {/await}
{/if}
<DropZone comparable={Boolean(subject)} onfile={open} />
