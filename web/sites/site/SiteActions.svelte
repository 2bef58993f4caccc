<script lang="ts">
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import Button from "../../ui/icons/Button.svelte";
import IconButton from "../../ui/icons/IconButton.svelte";
import SiteDialog from "../catalogue/SiteDialog.svelte";
import DeleteDialog from "../controls/DeleteDialog.svelte";
import { sendWithToast } from "../requests.svelte.ts";
import SearchDialog from "../searches/SearchDialog.svelte";

const { site }: { site: CatalogueSite } = $props();
let dialog: "edit" | "audit" | "delete" | undefined = $state();

const onclose = (): void => (dialog = undefined);

function archive(archived: boolean): Promise<void> {
  const outcome = `${site.name} is ${archived ? "archived" : "back in the portfolio"}.`;
  return sendWithToast(`/${site.id}`, { method: "PATCH", json: { archived } }, () => outcome);
}
</script>

<div class="row wrap">
  <IconButton icon="trash" label="Delete" onclick={() => (dialog = "delete")} />
  {#if !site.archived && site.listed === null}
    <IconButton icon="search" label="Search its pages" onclick={() => (dialog = "audit")} />
  {/if}
  <button type="button" onclick={() => archive(!site.archived)}>
    {site.archived ? "Unarchive" : "Archive"}
  </button>
  <button type="button" onclick={() => (dialog = "edit")}>Edit</button>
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
{#if dialog === "edit"}
  <SiteDialog {site} {onclose} />
{:else if dialog === "audit"}
  <SearchDialog sites={{ ids: String(site.id) }} covers={site.name} {onclose} />
{:else if dialog === "delete"}
  <DeleteDialog
    name={site.name}
    route="/{site.id}"
    loss="Its grades, findings and history go with it, for good. To keep them, archive it instead."
    back="/sites"
    {onclose}
  />
{/if}
