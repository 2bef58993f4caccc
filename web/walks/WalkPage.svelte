<script lang="ts">
import type { StoredWalk } from "../../worker/model/walk/schema.ts";
import { IDLE_POLL_MS } from "../services/api.ts";
import { Load } from "../services/load.svelte.ts";
import { LARGEST_PAGE, type ListResponse } from "../services/paged-list.svelte.ts";
import { router } from "../services/router.svelte.ts";
import { joinDetails } from "../ui/format.ts";
import SelectField from "../ui/forms/SelectField.svelte";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import Tabs from "../ui/Tabs.svelte";
import { hrefOf, showWalk, TABS, type Tab, type WalkAddress } from "./address.ts";
import Overviews from "./Overviews.svelte";
import ViewBar from "./views/ViewBar.svelte";
import WalkActions from "./WalkActions.svelte";
import WalkMap from "./WalkMap.svelte";
import WalkTable from "./WalkTable.svelte";

const { address }: { address: WalkAddress } = $props();
const loaded = loadWalk(() => address.id);
const compared = loadWalk(() => address.with);
const all = new Load<ListResponse<StoredWalk>>(() => `/api/walks?limit=${LARGEST_PAGE}`, {
  reloadOn: () => compared.problem?.status,
});
const walk = $derived(loaded.value);
const others = $derived(all.value?.items.filter((each) => each.id !== address.id) ?? []);
const other = $derived(compared.isOutdated ? undefined : compared.value);
const choices: [string, string][] = $derived(others.map(({ id, name }) => [id, name]));
const tabs = $derived(
  Object.entries(TABS).map(([tab, label]) => ({
    label: other && tab !== "summary" ? `${label} of A` : label,
    href: hrefOf({ ...address, tab: tab as Tab }),
    current: tab === address.tab,
  })),
);

function loadWalk(id: () => string): Load<StoredWalk> {
  const route = (): string => id() && `/api/walks/${encodeURIComponent(id())}`;
  return new Load(route, { pollMs: () => IDLE_POLL_MS, retry: true });
}
</script>

<svelte:head><title>{walk?.name ?? "Walks"} · sitelume</title></svelte:head>

<div class="page">
  {#if loaded.problem && !walk}
    <h1>Walks</h1>
    <ProblemNotice problem={loaded.problem}><a class="button" href="/walks">All walks</a></ProblemNotice>
  {:else if walk}
    <div class="row wrap">
      <div class="title grow">
        <h1 class="breakable"><a href="/walks">Walks</a> <span class="quiet">/</span> {walk.name}</h1>
        <p class="quiet breakable">
          {joinDetails(walk.host, walk.description, `${walk.from} GMT`)}
        </p>
      </div>
      {#if others.length > 0}
        <SelectField
          label="Compare with"
          inline
          choices={[["", "Nothing"], ...choices]}
          bind:value={
            () => (compared.problem && !other ? "" : address.with),
            (id) => showWalk({ ...address, with: id, tab: "summary" })
          }
        />
      {/if}
      <WalkActions {walk} where={address.where} ondeleted={() => router.replace("/walks")} />
    </div>
    {#if compared.problem && !other}
      <ProblemNotice problem={{ ...compared.problem, title: "The walk to compare with cannot be shown" }}>
        <a class="button" href={hrefOf({ ...address, with: "" })}>Stop comparing</a>
      </ProblemNotice>
    {/if}
    <ViewBar {address} />
    <Overviews {address} {walk} {other} />
    <section class="card column" aria-label={TABS[address.tab]}>
      <div class="tabs"><Tabs label="This walk" {tabs} /></div>
      {#if address.tab === "map"}
        <WalkMap {address} />
      {:else}
        {const kind = $derived(address.tab === "summary" && other ? "comparison" : address.tab)}
        {#key kind}
          <WalkTable {kind} {address} {walk} />
        {/key}
      {/if}
    </section>
  {/if}
</div>

<style>
.title {
  flex-basis: 320px;
}

h1 a {
  color: var(--quiet);
  text-decoration: underline 1px var(--strong-line);
  text-underline-offset: 4px;
}

section {
  height: max(420px, 72dvh);
  overflow: hidden;
}

.tabs {
  padding: 6px;
  border-bottom: var(--border);
}
</style>
