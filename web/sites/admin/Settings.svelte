<script lang="ts">
import type { Alert } from "../../../worker/model/catalogue/finding.ts";
import type { DashboardSettings } from "../../../worker/model/catalogue/settings.ts";
import { counted } from "../../../worker/model/text.ts";
import { openDialog } from "../../ui/dialogs/open.ts";
import Heading from "../../ui/Heading.svelte";
import Icon from "../../ui/icons/Icon.svelte";
import Loaded from "../../ui/Loaded.svelte";
import ListView from "../../ui/lists/ListView.svelte";
import When from "../controls/When.svelte";
import { loadFresh, loadList, sendWithToast } from "../requests.svelte.ts";
import ShareList from "../shares/ShareList.svelte";
import { capitalised } from "../words.ts";
import RestoreDialog from "./RestoreDialog.svelte";
import { settingLines } from "./setting-lines.ts";

const NO_ALERTS = {
  title: "No alerts yet",
  text: "Confirmed broken links, falling grades, and sites that are unreachable or drop out of search raise one.",
};
const TONES: Record<Alert["delivery"], string> = {
  unsent: "quiet",
  pending: "info",
  delivered: "ok",
  failed: "error",
};

const settings = loadFresh<DashboardSettings>(() => "/settings");

const alerts = loadList<Alert>(() => "/alerts");
</script>

<Heading
  title="Settings"
  about="These are the server’s variables. To change one, set it and start the server again."
/>
<section class="card" aria-label="The server’s variables">
  <Loaded load={settings}>
    {#snippet children(value)}
      <ul class="lines">
        {#each settingLines(value) as [label, text, ...variables] (label)}
          <li class="row wrap">
            <strong>{label}</strong>
            <span class="grow breakable">{text}</span>
            <code class="quiet">{variables.map((name) => `SITELUME_${name}`).join(", ")}</code>
          </li>
        {/each}
      </ul>
    {/snippet}
  </Loaded>
</section>
<section class="card padded row wrap" aria-label="Backup">
  <div class="grow">
    <h2>Backup</h2>
    <p class="quiet">
      One file with the sites, their grades, findings, searches and profiles. Maps and pages return with the
      next scan.
    </p>
  </div>
  <button type="button" onclick={() => openDialog(RestoreDialog, {})}>Restore…</button>
  <a class="button" download href="/api/sites/backup"><Icon name="download" /> Download a backup</a>
</section>
<ShareList />
<section class="card" aria-label="Alerts">
  <header>
    <h2 class="grow">Alerts</h2>
    {#if settings.value?.webhook}
      <button
        type="button"
        onclick={() => sendWithToast("/alerts/test", {}, () => "A test is on its way to the webhook.")}
      >
        Send a test
      </button>
    {/if}
  </header>
  <ListView list={alerts} empty={NO_ALERTS}>
    <ul class="lines">
      {#each alerts.items as { id, text, site, at, delivery, tries, error } (id)}
        <li class="row">
          <div class="grow">
            <p class="clamp">{text}</p>
            <p class="small quiet breakable">
              <When {at} />
              {#if site}
                · <a href="/sites/{site.id}">{site.name}</a>
              {/if}
              {error && `· after ${counted(tries, "attempt")}: ${error}`}
            </p>
          </div>
          <span class="badge {TONES[delivery]}">{capitalised(delivery)}</span>
        </li>
      {/each}
    </ul>
  </ListView>
</section>

<style>
strong {
  width: 130px;
}

.wrap {
  row-gap: var(--space-1);
}

.wrap > .grow {
  flex-basis: 280px;
}
</style>
