<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import { api } from "../../services/api.ts";
import { server } from "../../services/server.svelte.ts";
import Button from "../../ui/icons/Button.svelte";
import AddButtons from "../catalogue/AddButtons.svelte";
import { sendEdit, showToast } from "../requests.svelte.ts";

const SECTIONS = [
  { path: "", name: "Larkfield Gardens", owner: "Web team", tags: ["main"], profile: "default" },
  { path: "visit/", name: "Visit", owner: "Visitor services", tags: ["tickets"], profile: "campaign" },
  { path: "gardens/", name: "The gardens", owner: "Visitor services", tags: ["guide"], profile: "default" },
  { path: "plants/", name: "Plant finder", owner: "Science", tags: ["guide"], profile: "documentation" },
  { path: "learn/", name: "Learn", owner: "Science", tags: ["tickets"], profile: "documentation" },
  { path: "journal/", name: "Journal", owner: "Web team", tags: ["news"], profile: "archive" },
  { path: "shop/", name: "Shop", owner: "Retail", tags: ["tickets", "shop"], profile: "campaign" },
];

const AUDIT = { name: "Mentions of the orchard", kind: "text", query: "orchard", saved: true, run: false };

const demo = $derived(server.health?.demo);
let filling = $state(false);

/** Makes a site of each of the demo's sections, saves an audit, and scans them all. */
async function fill(demo: string): Promise<void> {
  filling = true;
  const sites = SECTIONS.map(({ path, ...site }) => ({
    ...site,
    url: demo + path,
    every: "daily",
    options: { scope: "prefix" },
  }));
  // The audit comes first, since a site's first scan may start as soon as it is added.
  const calls = [["/audits", AUDIT] as const, ...sites.map((site) => ["", site] as const)];
  let problem: Problem | undefined;
  for (const [route, json] of calls) problem ??= (await api(`/api/sites${route}`, { json })).problem;
  problem ??= await sendEdit("/scans", { json: {} });
  filling = false;
  if (problem) showToast(problem.detail, true);
}
</script>

<svelte:head><title>Portfolio · sitelume</title></svelte:head>

<div class="stack centred welcome">
  <h1>Know the health of every site you have</h1>
  <p class="quiet">
    sitelume scans your sites on a schedule, and grades their links, accessibility, discoverability,
    performance and freshness. It shows which are decaying, and gives each owner a list of what to fix.
  </p>
  <div class="row wrap"><AddButtons primary={!demo} /></div>
  {#if demo}
    <div class="card padded stack centred">
      <h2>Look around first</h2>
      <p class="quiet">
        The demo is a botanic garden’s website. Its sections become sites, each with an owner, and are scanned
        now.
      </p>
      <Button
        icon="play"
        label="Fill with the demo site"
        class="primary"
        disabled={filling}
        onclick={() => fill(demo)}
      />
    </div>
  {/if}
  <p class="small quiet">Moving from another server? <a href="/sites/settings">Restore a backup</a>.</p>
</div>

<style>
.welcome {
  gap: var(--space-4);
  max-width: 520px;
  margin: 8dvh auto;
}

.row {
  justify-content: center;
}

.card {
  margin-block: var(--space-3);
}
</style>
