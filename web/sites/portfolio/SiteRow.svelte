<script lang="ts">
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import { counted } from "../../../worker/model/text.ts";
import Sparkline from "../../charts/Sparkline.svelte";
import { formatCount, shortUrl } from "../../ui/format.ts";
import Icon from "../../ui/icons/Icon.svelte";
import When from "../controls/When.svelte";
import Change from "../grades/Change.svelte";
import Grade from "../grades/Grade.svelte";
import GradeCells from "../grades/GradeCells.svelte";
import { capitalised } from "../words.ts";
import VersionRows from "./VersionRows.svelte";

const {
  site,
  grouped = false,
  nested = false,
}: { site: CatalogueSite; grouped?: boolean; nested?: boolean } = $props();
let open = $state(false);
const address = $derived(
  site.listed === null ? shortUrl(site.url) : `A list of ${counted(site.listed, "URL")}`,
);
const about = $derived([address !== site.name && address, site.tags.join(", ")].filter(Boolean).join(" · "));
</script>

<tr>
  <td class={["main", { nested }]}>
    <div class="row">
      <a class="name clip" href="/sites/{site.id}" title={site.name}>{site.name}</a>
      {#if site.locale}
        <span class="badge quiet">{site.locale}</span>
      {/if}
      {#if site.status === "unreachable" || site.status === "failed"}
        <span class="badge error" title={site.error}>{capitalised(site.status)}</span>
      {/if}
      {#if grouped && site.versions > 0}
        <button type="button" class="plain small info" aria-expanded={open} onclick={() => (open = !open)}>
          {counted(site.versions, "version")}<Icon name={open ? "up" : "down"} />
        </button>
      {/if}
    </div>
    <p class="small quiet clip">{about}</p>
  </td>
  <td class="extra quiet"><div class="clip owner">{site.owner ?? "–"}</div></td>
  <td class="middle"><Grade grade={site.normalised} strong /></td>
  <td class="number"><Change by={site.change} /></td>
  <td class="extra"><Sparkline values={site.trend} /></td>
  <GradeCells grades={site.grades} />
  <td class={["number extra", { quiet: site.broken === 0 }]}>
    {site.scan === null ? "–" : formatCount(site.broken)}
  </td>
  <td class="number extra small quiet">
    {#if site.scanning}
      <span class="badge info">{site.scanning === "running" ? "Scanning" : "Queued"}</span>
    {:else if site.scannedAt}
      <When at={site.scannedAt} />
    {:else}
      Never
    {/if}
  </td>
</tr>
{#if grouped && open}
  <VersionRows parent={site.id} />
{/if}

<style>
tr {
  height: 49px;
}

td.main.nested {
  padding-left: 36px;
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
