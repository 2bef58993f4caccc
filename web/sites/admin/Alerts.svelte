<script lang="ts">
import type { Alert } from "../../../worker/model/catalogue/finding.ts";
import { counted } from "../../../worker/model/text.ts";
import ListView from "../../ui/lists/ListView.svelte";
import When from "../controls/When.svelte";
import { loadList, sendWithToast } from "../requests.svelte.ts";
import { capitalised } from "../words.ts";

const EMPTY = {
  title: "No alerts yet",
  text: "Confirmed broken links, falling grades and unreachable sites raise one.",
};
const TONES: Record<Alert["delivery"], string> = {
  unsent: "quiet",
  pending: "info",
  delivered: "ok",
  failed: "error",
};

const { hasWebhook }: { hasWebhook: boolean } = $props();
const list = loadList<Alert>(() => "/alerts");
</script>

<section class="card" aria-label="Alerts">
  <header>
    <h2 class="grow">Alerts</h2>
    {#if hasWebhook}
      <button
        type="button"
        onclick={() => sendWithToast("/alerts/test", {}, () => "A test is on its way to the webhook.")}
      >
        Send a test
      </button>
    {/if}
  </header>
  <ListView {list} empty={EMPTY}>
    <ul class="lines">
      {#each list.items as { id, text, site, at, delivery, tries, error } (id)}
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
