<script lang="ts">
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import { counted } from "../../../worker/model/text.ts";
import Sparkline from "../../charts/Sparkline.svelte";
import Change from "../../grades/Change.svelte";
import { formatGrade } from "../../grades/words.ts";
import { hrefWith, router, withQuery } from "../../services/router.svelte.ts";
import { joinDetails, shortUrl } from "../../ui/format.ts";
import Icon from "../../ui/icons/Icon.svelte";
import { countColumn, sortQuery, type TableColumn } from "../../ui/lists/columns.ts";
import ListTable from "../../ui/lists/ListTable.svelte";
import { presentSort, selection } from "../address.ts";
import When from "../controls/When.svelte";
import Grade from "../grades/Grade.svelte";
import { NORMALISED_COLUMNS } from "../grades/grade-columns.ts";
import { loadList } from "../requests.svelte.ts";
import { capitalised } from "../words.ts";
import VersionRows from "./VersionRows.svelte";

const EMPTY = {
  title: "No site matches",
  text: "Try fewer words or filters, or look among the archived sites.",
};

const sort = $derived(presentSort());
/** Locale versions are folded under their parent only in order of name: in a ranking, a bad one must not hide. */
const grouped = $derived(sortQuery(sort).sort === "name");
const list = loadList<CatalogueSite>(() =>
  withQuery("", { ...selection(), ...sortQuery(sort), grouped: String(grouped) }),
);
/** Whether a site's locale versions are shown, by its id. */
const expanded: Record<number, boolean> = $state({});

const columns: TableColumn<CatalogueSite>[] = [
  { key: "name", label: "Site", class: "main", cell: name },
  { key: "owner", label: "Owner", class: "hide-phone", cell: owner },
  { key: "normalised", label: "Score", class: "middle", cell: score },
  { key: "change", label: "Change", class: "end", cell: change },
  { label: "Trend", class: "hide-phone", cell: trend },
  ...NORMALISED_COLUMNS,
  countColumn("Broken", ({ scan, broken }) => (scan === null ? null : broken), {
    key: "broken",
    class: "hide-phone",
    tone: ({ broken }) => (broken === 0 ? "quiet" : undefined),
  }),
  { key: "scannedAt", label: "Scanned", numeric: true, class: "hide-phone small quiet", cell: scanned },
];

const sortBy = (sort?: string): void => router.go(hrefWith({ sort }));

function detailsOf({ name, url, listed, tags, score, normalised }: CatalogueSite): string {
  const address = listed === null ? shortUrl(url) : `A list of ${counted(listed, "URL")}`;
  const own = formatGrade(score);
  const byProfile = own !== formatGrade(normalised) && `${own} by its own profile`;
  return joinDetails(address !== name && address, byProfile, tags.join(", "));
}
</script>

{#snippet name(site: CatalogueSite)}
  {const open = $derived(expanded[site.id] ?? false)}
  <div class={["site", { version: !list.items.includes(site) }]}>
    <div class="row wrap">
      <a class="name clip" href="/sites/{site.id}" title={site.name}>{site.name}</a>
      {#if site.locale}
        <span class="badge quiet">{site.locale}</span>
      {/if}
      {#if site.status === "unreachable" || site.status === "failed"}
        <span class="badge error" title={site.error}>{capitalised(site.status)}</span>
      {/if}
      {#if grouped && site.versions > 0}
        <button
          type="button"
          class="plain small info"
          aria-expanded={open}
          onclick={() => (expanded[site.id] = !open)}
        >
          {counted(site.versions, "version")}<Icon name={open ? "up" : "down"} />
        </button>
      {/if}
    </div>
    <p class="small quiet clip">{detailsOf(site)}</p>
  </div>
{/snippet}

{#snippet owner(site: CatalogueSite)}
  <div class="quiet clip owner">{site.owner ?? "–"}</div>
{/snippet}

{#snippet score(site: CatalogueSite)}
  <Grade grade={site.normalised} />
{/snippet}

{#snippet change(site: CatalogueSite)}
  <Change by={site.change} />
{/snippet}

{#snippet trend(site: CatalogueSite)}
  <Sparkline values={site.trend} />
{/snippet}

{#snippet scanned({ scanning, scannedAt }: CatalogueSite)}
  {#if scanning}
    <span class="badge info">{scanning === "running" ? "Scanning" : "Queued"}</span>
  {:else}
    <When at={scannedAt} />
  {/if}
{/snippet}

<ListTable
  {list}
  empty={EMPTY}
  label="Sites"
  {columns}
  keyOf={({ id }) => id}
  bind:sort={presentSort, sortBy}
>
  {#snippet subrows(site, row)}
    {#if grouped && expanded[site.id]}
      <VersionRows parent={site.id} {row} />
    {/if}
  {/snippet}
</ListTable>

<style>
.site {
  align-content: center;
  min-height: 36px;
}

/* Badges go below a name rather than cut it short. */
.wrap {
  row-gap: 0;
}

.version {
  padding-left: 20px;
}

.owner {
  max-width: 120px;
}

button {
  gap: 0;
  min-height: 24px;
  margin-block: -3px;
}
</style>
