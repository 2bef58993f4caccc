<script lang="ts">
import NotFound from "../ui/NotFound.svelte";
import "./sites.css";
import type { Component } from "svelte";
import { router } from "../services/router.svelte.ts";
import Lazy from "../ui/Lazy.svelte";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import Tabs from "../ui/Tabs.svelte";
import { selection, withQuery } from "./address.ts";
import Profiles from "./admin/Profiles.svelte";
import Queue from "./admin/Queue.svelte";
import Settings from "./admin/Settings.svelte";
import AuditList from "./audits/AuditList.svelte";
import AuditPage from "./audits/AuditPage.svelte";
import Offers from "./catalogue/Offers.svelte";
import Toast from "./controls/Toast.svelte";
import { type Items, Live } from "./live.svelte.ts";
import AllFindings from "./portfolio/AllFindings.svelte";
import Fixes from "./portfolio/Fixes.svelte";
import Portfolio from "./portfolio/Portfolio.svelte";
import SitePage from "./site/SitePage.svelte";
import { updates } from "./updates.svelte.ts";

/** Those that are `sliced` show the same selection of sites, which follows the user between them. */
const VIEWS: { path: string; label: string; view: Component; sliced?: true }[] = [
  { path: "", label: "Portfolio", view: Portfolio, sliced: true },
  { path: "fixes", label: "To fix", view: Fixes, sliced: true },
  { path: "findings", label: "Findings", view: AllFindings, sliced: true },
  { path: "audits", label: "Audits", view: AuditList },
  { path: "queue", label: "Queue", view: Queue },
  { path: "offers", label: "Offers", view: Offers },
  { path: "profiles", label: "Profiles", view: Profiles },
  { path: "settings", label: "Settings", view: Settings },
];

const [first = "", second = ""] = $derived(router.path.split("/").slice(2));
const site = $derived(/^\d+$/.test(first) ? Number(first) : undefined);
const current = $derived(VIEWS.find(({ path }) => path === first));
const offers = new Live<Items<unknown>>(() => "/offers?limit=1");
const counts: Record<string, number | undefined> = $derived({
  queue: updates.scans,
  offers: offers.value?.total,
});
const tabs = $derived(
  VIEWS.map(({ path, label, sliced }) => ({
    label,
    href: withQuery(path ? `/sites/${path}` : "/sites", sliced && current?.sliced ? selection() : {}),
    current: path === (site === undefined ? first : ""),
    count: counts[path],
  })),
);

$effect(() => {
  void updates.edits;
  return updates.start();
});

$effect(() => {
  void [first, site === undefined && second];
  document.querySelector("main")?.scrollTo({ top: 0 });
});
</script>

{#if site !== undefined && second === "explore"}
  <Lazy load={() => import("./site/ScanExplorer.svelte")} props={{ site }} />
{:else}
  <div class="dashboard">
    <div class="bar"><Tabs label="Dashboard" {tabs} /></div>
    <div class="page">
      {#if updates.problem}
        <ProblemNotice problem={{ ...updates.problem, title: "What is shown may be out of date" }} />
      {/if}
      {#if site !== undefined}
        {#key site}
          <SitePage id={site} tab={second} />
        {/key}
      {:else if first === "audits" && second}
        {#key second}
          <AuditPage id={Number(second)} />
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
