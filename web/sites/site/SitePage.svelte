<script lang="ts">
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import { counted } from "../../../worker/model/text.ts";
import { hrefWith, parameter, router, withQuery } from "../../services/router.svelte.ts";
import { session } from "../../services/session.svelte.ts";
import { openDialog } from "../../ui/dialogs/open.ts";
import Empty from "../../ui/Empty.svelte";
import ExternalLink from "../../ui/ExternalLink.svelte";
import { shortUrl } from "../../ui/format.ts";
import Heading from "../../ui/Heading.svelte";
import Button from "../../ui/icons/Button.svelte";
import IconButton from "../../ui/icons/IconButton.svelte";
import Loaded from "../../ui/Loaded.svelte";
import Tabs from "../../ui/Tabs.svelte";
import SiteDialog from "../catalogue/SiteDialog.svelte";
import Findings from "../findings/Findings.svelte";
import { askToDelete, loadLive, scanNow, sendWithToast } from "../requests.svelte.ts";
import SearchDialog from "../searches/SearchDialog.svelte";
import ShareButton from "../shares/ShareButton.svelte";
import { describeSchedule } from "../words.ts";
import HealthMap from "./HealthMap.svelte";
import History from "./History.svelte";
import IfPagesKept from "./IfPagesKept.svelte";
import Overview from "./Overview.svelte";
import PageDialog from "./PageDialog.svelte";
import Pages from "./Pages.svelte";
import SiteNotices from "./SiteNotices.svelte";

const TABS = { "": "Grades", findings: "Findings", pages: "Pages", map: "Map", history: "History" };

const { id, tab }: { id: number; tab: string } = $props();
const loaded = loadLive<CatalogueSite>(() => `/${id}`);
const scan = $derived(Number(parameter("scan")) || loaded.value?.scan);
const url = $derived(parameter("open"));
/** A read-only link to this site alone has no list for its owner and its tags to lead to. */
const listsSites = $derived(session.owner || !session.share?.site);
const tabs = $derived(
  Object.entries(TABS)
    .filter(([path]) => path !== "map" || loaded.value?.listed === null)
    .map(([path, label]) => ({
      label,
      href: withQuery(`/sites/${id}${path && `/${path}`}`, { scan: parameter("scan") }),
      current: path === tab,
    })),
);

function remove({ name }: CatalogueSite): void {
  const loss = "Its grades, findings and history go with it, for good. To keep them, archive it instead.";
  askToDelete(name, `/${id}`, loss, "/sites");
}

function search({ name }: CatalogueSite): void {
  openDialog(SearchDialog, { sites: { ids: String(id) }, covers: name });
}

function toggleArchived({ name, archived }: CatalogueSite): Promise<void> {
  const outcome = `${name} is ${archived ? "back in the portfolio" : "archived"}.`;
  return sendWithToast(`/${id}`, { method: "PATCH", json: { archived: !archived } }, () => outcome);
}
</script>

{#if loaded.problem && !loaded.value}
  <Heading title="Site {id}" />
{/if}
<Loaded load={loaded}>
  {#snippet children(site)}
    <Heading title={site.name}>
      {#snippet about()}
        <ExternalLink url={site.url} text={shortUrl(site.url)} />
        {#if site.listed !== null}
          · a list of {counted(site.listed, "URL")}
        {/if}
        {#if site.owner && listsSites}
          · <a href={withQuery("/sites", { owner: site.owner })}>{site.owner}</a>
        {/if}
        · {site.profile} profile · scanned {describeSchedule(site.every)} · {site.locale ?? site.reach}
        {#if site.parent !== null}
          · <a href="/sites/{site.parent}">its parent</a>
        {:else if site.versions > 0}
          · <a href={withQuery("/sites", { parent: id })}>{counted(site.versions, "locale version")}</a>
        {/if}
        {#each listsSites ? site.tags : [] as tag (tag)}
          <a class="badge name" href={withQuery("/sites", { tag })}>{tag}</a>
        {/each}
      {/snippet}
      {#if session.owner}
        <div class="row wrap">
          <IconButton icon="trash" label="Delete" onclick={() => remove(site)} />
          {#if !site.archived && site.listed === null}
            <IconButton icon="search" label="Search its pages" onclick={() => search(site)} />
          {/if}
          <ShareButton shows={{ owner: null, site }} />
          <button type="button" onclick={() => toggleArchived(site)}>
            {site.archived ? "Unarchive" : "Archive"}
          </button>
          <button type="button" onclick={() => openDialog(SiteDialog, { site })}>Edit</button>
          {#if !site.archived}
            <Button
              icon="refresh"
              label="Scan now"
              class="primary"
              disabled={site.scanning === "running"}
              onclick={() => scanNow(site)}
            />
          {/if}
        </div>
      {/if}
    </Heading>
    <SiteNotices {site} {scan} />
    <Tabs label="This site" {tabs} />
    {#if tab === "history"}
      <History {site} />
    {:else if !scan}
      <div class="card">
        <Empty title="No grades yet" text="A site is graded when a scan has stored its last page." />
      </div>
    {:else if tab === "findings"}
      <Findings site={id} />
    {:else if tab === "pages"}
      <IfPagesKept {site} {scan}><Pages {site} {scan} /></IfPagesKept>
    {:else if tab === "map"}
      <IfPagesKept {site} {scan}><HealthMap site={id} {scan} /></IfPagesKept>
    {:else}
      <Overview {site} {scan} />
    {/if}
    {#if url && scan}
      {#key url}
        <PageDialog
          {site}
          {scan}
          {url}
          onclose={() => router.replace(hrefWith({ open: undefined, page: parameter("page") }))}
        />
      {/key}
    {/if}
  {/snippet}
</Loaded>

<style>
.badge {
  margin-left: var(--space-1);
}
</style>
