<!-- @component Makes, shows or revokes the read-only link of one owner or one site. -->
<script lang="ts">
import type { Share, Shared } from "../../../worker/model/catalogue/share.ts";
import { sharedName } from "../../../worker/model/catalogue/share-names.ts";
import type { Problem } from "../../../worker/model/problem.ts";
import type { ListResponse } from "../../services/paged-list.svelte.ts";
import { withQuery } from "../../services/router.svelte.ts";
import { copyText } from "../../ui/clipboard.ts";
import { askFirst } from "../../ui/dialogs/ask-first.ts";
import Dialog from "../../ui/dialogs/Dialog.svelte";
import Button from "../../ui/icons/Button.svelte";
import Loaded from "../../ui/Loaded.svelte";
import { loadFresh, sendEdit, showToast } from "../requests.svelte.ts";

const { shows, onclose }: { shows: Shared; onclose: () => void } = $props();
const name = $derived(sharedName(shows));
const target = $derived({ owner: shows.owner ?? undefined, site: shows.site?.id });
const found = loadFresh<ListResponse<Share>>(() => withQuery("/shares", target));
let problem: Problem | undefined = $state.raw();
let outcome = $state("");

async function make(): Promise<void> {
  problem = await sendEdit("/shares", { json: target });
}

async function copy({ link }: Share): Promise<void> {
  outcome = (await copyText(link)) ? "Copied." : "Select the link, and copy it.";
}

function revoke({ id }: Share): void {
  askFirst({
    title: `Revoke the link for ${name}?`,
    text: ["It stops working at once, also in the alerts that were sent. You can then make a new one."],
    verb: "Revoke",
    decline: "Keep it",
    submit: () =>
      sendEdit(`/shares/${id}`, { method: "DELETE" }, () => showToast(`Revoked the link for ${name}.`)),
  });
  onclose();
}
</script>

<Dialog title="Share {shows.site ? name : `with ${name}`}" {onclose}>
  <p class="breakable">
    Whoever has the link can read the grades, findings and maps of
    {shows.site ? "this site" : `the sites that ${name} owns`}. It shows nothing else, and can change nothing.
  </p>
  <p class="quiet">
    {shows.site
      ? "The site’s alerts carry it. It is revoked when the site leaves its owner."
      : "Their alerts carry it. A site that gets another owner leaves it."}
  </p>
  <Loaded load={found}>
    {#snippet children({ items: [share] })}
      {#if share}
        <input
          readonly
          aria-label="Link"
          value={share.link}
          onfocus={(event) => event.currentTarget.select()}
        >
        <div class="row wrap">
          <Button icon="link" label="Copy the link" class="primary" onclick={() => copy(share)} />
          <span class="grow quiet" aria-live="polite">{outcome}</span>
          <button type="button" onclick={() => revoke(share)}>Revoke</button>
        </div>
      {:else}
        <div><Button icon="link" label="Make a link" class="primary" onclick={make} /></div>
      {/if}
    {/snippet}
  </Loaded>
  {#if problem}
    <p class="error" role="alert">{problem.detail}</p>
  {/if}
</Dialog>
