<script lang="ts">
import { type Component, untrack } from "svelte";
import type { ScanQueue } from "../../worker/model/catalogue/scan.ts";
import { Load } from "../services/load.svelte.ts";
import type { ListResponse } from "../services/paged-list.svelte.ts";
import { router, withQuery } from "../services/router.svelte.ts";
import NotFound from "../ui/NotFound.svelte";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import Tabs from "../ui/Tabs.svelte";
import { selection } from "./address.ts";
import Profiles from "./admin/Profiles.svelte";
import Queue from "./admin/Queue.svelte";
import Settings from "./admin/Settings.svelte";
import Offers from "./catalogue/Offers.svelte";
import Toast from "./controls/Toast.svelte";
import Findings from "./findings/Findings.svelte";
import Fixes from "./portfolio/Fixes.svelte";
import Portfolio from "./portfolio/Portfolio.svelte";
import { loadLive, updates } from "./requests.svelte.ts";
import SearchList from "./searches/SearchList.svelte";
import SearchPage from "./searches/SearchPage.svelte";
import ScanExplorer from "./site/ScanExplorer.svelte";
import SitePage from "./site/SitePage.svelte";

const POLL_MS = { busy: 2000, idle: 20_000 };
/** After an edit, the scheduler needs a moment to queue the scans that have become due. */
const SCHEDULING_MS = 500;

/** The views with `selects` filter by the same selection of sites, which is kept when moving between them. */
const VIEWS: { path: string; label: string; view: Component; selects?: true }[] = [
  { path: "", label: "Portfolio", view: Portfolio, selects: true },
  { path: "fixes", label: "To fix", view: Fixes, selects: true },
  { path: "findings", label: "Findings", view: Findings, selects: true },
  { path: "audits", label: "Searches", view: SearchList },
  { path: "queue", label: "Queue", view: Queue },
  { path: "offers", label: "Offers", view: Offers },
  { path: "profiles", label: "Profiles", view: Profiles },
  { path: "settings", label: "Settings", view: Settings },
];

const [first = "", second = ""] = $derived(router.path.split("/").slice(2));
const site = $derived(/^\d+$/.test(first) ? Number(first) : undefined);
const current = $derived(VIEWS.find(({ path }) => path === first));
const offers = loadLive<ListResponse<unknown>>(() => "/offers?limit=1");
const queue = new Load<ScanQueue>(() => "/api/sites/queue?limit=1", {
  reloadOn: () => updates.edits,
  delayMs: SCHEDULING_MS,
  pollMs: (value) => (scansIn(value) > 0 ? POLL_MS.busy : POLL_MS.idle),
  retry: true,
});
const counts: Record<string, number | undefined> = $derived({
  queue: queue.value && scansIn(queue.value),
  offers: offers.value?.total,
});
const tabs = $derived(
  VIEWS.map(({ path, label, selects }) => ({
    label,
    href: withQuery(path ? `/sites/${path}` : "/sites", selects && current?.selects ? selection() : {}),
    current: path === (site === undefined ? first : ""),
    count: counts[path],
  })),
);

function scansIn({ counts }: ScanQueue): number {
  return counts.running + counts.waiting;
}

$effect(() => {
  if (queue.value) untrack(() => updates.ticks++);
});

// Another view starts at its top. A site's own tabs count as one view.
$effect(() => {
  void [first, site === undefined && second];
  document.querySelector("main")?.scrollTo({ top: 0 });
});
</script>

{#if site !== undefined && second === "explore"}
  <ScanExplorer {site} />
{:else}
  <div>
    <div class="bar"><Tabs label="Dashboard" {tabs} /></div>
    <div class="page">
      {#if queue.problem}
        <ProblemNotice problem={{ ...queue.problem, title: "What is shown may be out of date" }} />
      {/if}
      {#if site !== undefined}
        {#key site}
          <SitePage id={site} tab={second} />
        {/key}
      {:else if first === "audits" && second}
        {#key second}
          <SearchPage id={Number(second)} />
        {/key}
      {:else if current}
        <current.view />
      {:else}
        <NotFound href="/sites" label="All sites" />
      {/if}
    </div>
    <Toast />
  </div>
{/if}

<style>
.bar {
  padding: 6px max(var(--space-2), 50% - 600px + var(--space-4));
  border-bottom: var(--border);
}
</style>
