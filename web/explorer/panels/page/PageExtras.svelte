<!-- @component Offers a page's text and its screenshot where the crawl did not keep them, by reading that page again. -->
<script lang="ts">
import type { Graph, GraphNode } from "../../../../worker/model/graph/graph.ts";
import { api } from "../../../services/api.ts";
import { mayRender } from "../../../services/server.svelte.ts";
import { getExploration } from "../../state/exploration.svelte.ts";
import Part from "../parts/Part.svelte";
import MainText from "./MainText.svelte";
import Thumbnail from "./Thumbnail.svelte";

type Extra = "markdown" | "thumbnail";

const ONE_PAGE = { maxPages: "1", verify: "none", sitemap: "false" };
const EXTRAS = {
  markdown: { label: "Show its text", lack: "The page has no text.", options: { content: "markdown" } },
  thumbnail: {
    label: "Show a screenshot",
    lack: "No screenshot could be taken of the page.",
    options: { thumbnails: "true" },
  },
};

const { node, hasText }: { node: GraphNode; hasText: boolean } = $props();
const exploration = getExploration();
const got: Pick<GraphNode, Extra> = $state({});
let reading: Extra | undefined = $state();
let failure = $state("");
const offers = $derived(
  [
    ...(hasText ? [] : (["markdown"] as const)),
    ...(exploration.thumbnailOf(node) || !mayRender() ? [] : (["thumbnail"] as const)),
  ].filter((extra) => !got[extra]),
);

async function read(extra: Extra): Promise<void> {
  if (reading) return;
  [reading, failure] = [extra, ""];
  const options = { ...ONE_PAGE, ...(node.rendered && { render: "always" }), ...EXTRAS[extra].options };
  const { value, problem } = await api<Graph>(exploration.graphRequest(node.url, options));
  const page = value?.nodes[0];
  // A page that has gone behind a login answers with that login's text.
  const isSame = page?.url === node.url && page.verdict === "ok" && page.password === node.password;
  if (isSame) got[extra] = page[extra];
  if (!got[extra])
    failure =
      problem?.detail ??
      (isSame ? EXTRAS[extra].lack : "The site no longer gives this page, or only after a login.");
  reading = undefined;
}
</script>

{#if got.thumbnail}
  <Part title="Screenshot"><Thumbnail src={got.thumbnail} /></Part>
{/if}
{#if got.markdown}
  <MainText markdown={got.markdown} />
{/if}
{#if offers.length > 0}
  <Part>
    <div class="row wrap">
      {#each offers as extra (extra)}
        <button type="button" title="Reads this page again" onclick={() => read(extra)}>
          {reading === extra ? "Reading the page…" : EXTRAS[extra].label}
        </button>
      {/each}
    </div>
    {#if failure}
      <p class="small error breakable" role="alert">{failure}</p>
    {/if}
  </Part>
{/if}
