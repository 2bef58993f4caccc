<script lang="ts">
import type { DashboardSettings } from "../../../worker/model/catalogue/settings.ts";
import { openDialog } from "../../ui/dialogs/open.ts";
import Heading from "../../ui/Heading.svelte";
import Icon from "../../ui/icons/Icon.svelte";
import Loaded from "../../ui/Loaded.svelte";
import { loadFresh } from "../requests.svelte.ts";
import Alerts from "./Alerts.svelte";
import RestoreDialog from "./RestoreDialog.svelte";
import { settingLines } from "./setting-lines.ts";

const settings = loadFresh<DashboardSettings>(() => "/settings");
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
<Alerts hasWebhook={Boolean(settings.value?.webhook)} />

<style>
strong {
  width: 130px;
}

.wrap {
  row-gap: var(--space-1);
}

.grow {
  flex-basis: 280px;
}
</style>
