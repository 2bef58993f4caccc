<script lang="ts">
import type { MapHealth, ScanSummary } from "../../../worker/model/catalogue/scan.ts";
import { CATEGORIES } from "../../../worker/model/rules/category.ts";
import { counted } from "../../../worker/model/text.ts";
import { pathOn } from "../../../worker/model/url/folder-path.ts";
import StandaloneMap from "../../explorer/map/StandaloneMap.svelte";
import { loadGraph } from "../../explorer/state/server-graph.svelte.ts";
import { CATEGORY_LABELS } from "../../grades/words.ts";
import { gradeColouring } from "../../map/scene/grade-colouring.ts";
import { Load } from "../../services/load.svelte.ts";
import { parameter } from "../../services/router.svelte.ts";
import Loaded from "../../ui/Loaded.svelte";
import { pageHref } from "../address.ts";
import Choice from "../controls/Choice.svelte";
import Grade from "../grades/Grade.svelte";
import { crawlOfScan, scanRoute } from "./scan-crawl.ts";

const { site, scan }: { site: number; scan: number } = $props();
const route = $derived(scanRoute(site, scan));
const about = new Load<ScanSummary>(() => route, { retry: true });
const graph = loadGraph(() => about.value && crawlOfScan(about.value));
const health = new Load<MapHealth>(() => `${route}/health`);
const category = $derived(CATEGORIES.find((each) => each === parameter("category")));
const title = $derived(category ? CATEGORY_LABELS[category] : "Health");
const grades = $derived(health.value?.[category ?? "score"] ?? []);
</script>

<section class="card column" aria-label="Map">
  <header>
    <p class="quiet grow">Choose a page to see what it fails.</p>
    <Choice
      name="category"
      label="Colour by"
      any="Overall health"
      choices={Object.entries(CATEGORY_LABELS)}
    />
    <a class="button" href="/sites/{site}/explore?scan={scan}">Open in the explorer</a>
  </header>
  <Loaded load={health}>
    <Loaded load={graph}>
      {#snippet children(loaded)}
        <StandaloneMap
          graph={loaded}
          colourBy={gradeColouring(title, grades)}
          sizeBy="inbound"
          label="A map of {counted(loaded.nodes.length, "page")}. The list of pages has their grades."
        >
          {#snippet card(node, isSelected)}
            <span class="clip">{pathOn(loaded.graph.url, node.url)}</span>
            <Grade grade={grades[node.id] ?? null} />
            {#if isSelected}
              <a class="button" href={pageHref(site, node.url)}>What it fails</a>
            {/if}
          {/snippet}
        </StandaloneMap>
      {/snippet}
    </Loaded>
  </Loaded>
</section>

<style>
section {
  height: max(460px, 100dvh - 270px);
  overflow: hidden;
}
</style>
