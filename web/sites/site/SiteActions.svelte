<script lang="ts">
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import { openDialog } from "../../ui/dialogs/open.ts";
import Button from "../../ui/icons/Button.svelte";
import IconButton from "../../ui/icons/IconButton.svelte";
import SiteDialog from "../catalogue/SiteDialog.svelte";
import { askToDelete, sendWithToast } from "../requests.svelte.ts";
import SearchDialog from "../searches/SearchDialog.svelte";

const { site }: { site: CatalogueSite } = $props();

function remove({ id, name }: CatalogueSite): void {
  const loss = "Its grades, findings and history go with it, for good. To keep them, archive it instead.";
  askToDelete({ name, route: `/${id}`, loss, back: "/sites" });
}

function search({ id, name }: CatalogueSite): void {
  openDialog(SearchDialog, { sites: { ids: String(id) }, covers: name });
}

function archive(archived: boolean): Promise<void> {
  const outcome = `${site.name} is ${archived ? "archived" : "back in the portfolio"}.`;
  return sendWithToast(`/${site.id}`, { method: "PATCH", json: { archived } }, () => outcome);
}
</script>

<div class="row wrap">
  <IconButton icon="trash" label="Delete" onclick={() => remove(site)} />
  {#if !site.archived && site.listed === null}
    <IconButton icon="search" label="Search its pages" onclick={() => search(site)} />
  {/if}
  <button type="button" onclick={() => archive(!site.archived)}>
    {site.archived ? "Unarchive" : "Archive"}
  </button>
  <button type="button" onclick={() => openDialog(SiteDialog, { site })}>Edit</button>
  {#if !site.archived}
    <Button
      icon="refresh"
      label="Scan now"
      class="primary"
      disabled={site.scanning === "running"}
      onclick={() => sendWithToast(`/${site.id}/scans`, {}, () => `${site.name} is first in the queue.`)}
    />
  {/if}
</div>
