<!-- @component The map's screen: a live crawl, a saved graph, or the start dialog. -->
<script lang="ts" module>
import type { Graph } from "../../worker/model/graph/graph.ts";

/** The file that was opened, and what it is compared with. They stay while another screen is shown. */
let saved: { name: string; graph: Graph; earlier: Graph | null } | undefined = $state.raw();
</script>

<script lang="ts">
import Explorer from "../explorer/Explorer.svelte";
import { openGraph } from "../explorer/graph/open-graph.ts";
import { comparison } from "../explorer/state/comparison.svelte.ts";
import { router } from "../services/router.svelte.ts";
import { closeDialogs, showProblem } from "../ui/dialogs/open.ts";
import NotLoaded from "../ui/NotLoaded.svelte";
import { auditHref, requestAt, visualHref, withoutCredentials } from "./address.ts";
import CrawlView from "./crawl/CrawlView.svelte";
import DropZone from "./DropZone.svelte";

const request = $derived(requestAt(router.path, router.query));
const fileName = $derived(new URLSearchParams(router.query).get("file"));
const note = $derived(fileName ? `${fileName} was read from your disk. Open it again to see it.` : undefined);
const opened = $derived(saved?.name === fileName ? saved.graph : undefined);
const address = $derived(withoutCredentials(request.target));

function compareWith(earlier: Graph | null): void {
  if (address) comparison.set(address, earlier);
  else if (saved) saved = { ...saved, earlier };
}

/** The route of a rendered page is found only if scripts are run again. */
function crawlFrom(target: string): void {
  router.go(visualHref({ target, options: target.includes("#") ? "render=auto" : "" }));
}

async function open(file: File, purpose: "show" | "compare" = "show"): Promise<void> {
  const { value: graph, problem } = await openGraph(file);
  closeDialogs();
  showProblem(problem);
  if (!graph) return;
  if (purpose === "compare") compareWith(graph);
  else {
    saved = { name: file.name, graph, earlier: null };
    router.go(`/visual?file=${encodeURIComponent(file.name)}`);
  }
}

$effect(() => {
  if (address) comparison.keepOnly(address);
});

$effect(() => {
  // The browser keeps titles in its history, and shows them in its tabs.
  const name = address || fileName;
  document.title = name ? `${name} · sitelume` : "sitelume";
});
</script>

{#if request.target}
  {#key request.target}
    <CrawlView {request} />
  {/key}
{:else if opened}
  {#key opened}
    <Explorer
      graph={opened}
      onCrawlFrom={crawlFrom}
      checkEverything={() => router.go(auditHref({ target: opened.graph.url, options: "" }, opened.graph))}
      earlier={saved?.earlier}
      oncompare={compareWith}
    />
  {/key}
{:else}
  {#await import("./StartDialog.svelte") then { default: StartDialog }}
    <StartDialog onfile={open} {note} />
  {:catch}
    <NotLoaded />
  {/await}
{/if}
<DropZone comparable={Boolean(address || opened)} onfile={open} />
