<script lang="ts">
import { type Component, untrack } from "svelte";
import type { ScanQueue } from "../../worker/model/catalogue/scan.ts";
import { homeOf } from "../../worker/model/catalogue/share-names.ts";
import { Load } from "../services/load.svelte.ts";
import type { ListResponse } from "../services/paged-list.svelte.ts";
import { router, withQuery } from "../services/router.svelte.ts";
import { session } from "../services/session.svelte.ts";
import Icon from "../ui/icons/Icon.svelte";
import IconButton from "../ui/icons/IconButton.svelte";
import NotFound from "../ui/NotFound.svelte";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import Tabs from "../ui/Tabs.svelte";
import { selection } from "./address.ts";
import Profiles from "./admin/Profiles.svelte";
import Queue from "./admin/Queue.svelte";
import Settings from "./admin/Settings.svelte";
import Offers from "./catalogue/Offers.svelte";
import Findings from "./findings/Findings.svelte";
import Fixes from "./portfolio/Fixes.svelte";
import Portfolio from "./portfolio/Portfolio.svelte";
import { loadLive, toast, updates } from "./requests.svelte.ts";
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

/** The shell makes this screen anew when the user changes. A read-only link has only the views that list sites. */
const share = session.owner ? undefined : session.share;
const views = share ? VIEWS.filter(({ selects }) => selects) : VIEWS;

const [first = "", second = ""] = $derived(router.path.split("/").slice(2));
const site = $derived(/^\d+$/.test(first) ? Number(first) : undefined);
const current = $derived(views.find(({ path }) => path === first));
const offers = share ? undefined : loadLive<ListResponse<unknown>>(() => "/offers?limit=1");
const queue = new Load<ScanQueue>(() => (share ? "" : "/api/sites/queue?limit=1"), {
  reloadOn: () => updates.edits,
  delayMs: SCHEDULING_MS,
  pollMs: (value) => (scansIn(value) + value.regrading > 0 ? POLL_MS.busy : POLL_MS.idle),
  retry: true,
});
/** The queue is closed to a link, so any small answer shows that the server is there. */
const pulse = share
  ? new Load(() => "/api/sites?limit=1", { pollMs: () => POLL_MS.idle, retry: true })
  : queue;
const counts: Record<string, number | undefined> = $derived({
  queue: queue.value && scansIn(queue.value),
  offers: offers?.value?.total,
});
const tabs = $derived(
  views.map(({ path, label, selects }) => ({
    label,
    href: withQuery(path ? `/sites/${path}` : "/sites", selects && current?.selects ? selection() : {}),
    current: path === (site === undefined ? first : ""),
    count: counts[path],
  })),
);

const TOAST_MS = 8000;

const dismiss = (): void => (toast.latest = undefined);

function scansIn({ counts }: ScanQueue): number {
  return counts.running + counts.waiting;
}

$effect(() => {
  if (pulse.value) untrack(() => updates.ticks++);
});

// A link to one site has no use for the lists of many.
$effect(() => {
  if (share?.site && site === undefined) router.replace(homeOf(share));
});

// Another view starts at its top. A site's own tabs count as one view.
$effect(() => {
  void [first, site === undefined && second];
  document.querySelector("main")?.scrollTo({ top: 0 });
});

// The toast of a failure stays until the user dismisses it.
$effect(() => {
  if (!toast.latest || toast.latest.failed) return;
  const timer = setTimeout(dismiss, TOAST_MS);
  return () => clearTimeout(timer);
});
</script>

{#if site !== undefined && second === "explore"}
  <ScanExplorer {site} />
{:else}
  <div>
    {#if !share?.site}
      <div class="bar"><Tabs label="Dashboard" {tabs} /></div>
    {/if}
    <div class="page">
      {#if pulse.problem}
        <ProblemNotice problem={{ ...pulse.problem, title: "What is shown may be out of date" }} />
      {/if}
      {#if site !== undefined}
        {#key site}
          <SitePage id={site} tab={second} />
        {/key}
      {:else if first === "audits" && second && !share}
        {#key second}
          <SearchPage id={Number(second)} />
        {/key}
      {:else if current}
        <current.view />
      {:else}
        <NotFound href="/sites" label="All sites" />
      {/if}
    </div>
    <div role="status">
      {#if toast.latest}
        <div class="card floating row toast">
          <span class={toast.latest.failed ? "error" : "ok"}
            ><Icon name={toast.latest.failed ? "error" : "check"} /></span
          >
          <p class="grow breakable">{toast.latest.text}</p>
          <IconButton icon="close" label="Dismiss" onclick={dismiss} />
        </div>
      {/if}
    </div>
  </div>
{/if}

<style>
.bar {
  padding: 6px max(var(--space-2), 50% - 600px + var(--space-4));
  border-bottom: var(--border);
}

.toast {
  position: fixed;
  inset: auto 0 var(--space-4);
  z-index: 20;
  width: fit-content;
  max-width: min(640px, 100% - 2 * var(--space-4));
  margin-inline: auto;
  padding: 6px 6px 6px var(--space-4);
}
</style>
