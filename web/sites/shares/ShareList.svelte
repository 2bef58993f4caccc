<script lang="ts">
import type { Share } from "../../../worker/model/catalogue/share.ts";
import { sharedName } from "../../../worker/model/catalogue/share-names.ts";
import { counted } from "../../../worker/model/text.ts";
import { LARGEST_PAGE, type ListResponse } from "../../services/paged-list.svelte.ts";
import Empty from "../../ui/Empty.svelte";
import Loaded from "../../ui/Loaded.svelte";
import When from "../controls/When.svelte";
import { loadFresh } from "../requests.svelte.ts";
import ShareButton from "./ShareButton.svelte";

const shares = loadFresh<ListResponse<Share>>(() => `/shares?limit=${LARGEST_PAGE}`);
</script>

<section class="card" aria-label="Read-only links">
  <header><h2 class="grow">Read-only links</h2></header>
  <Loaded load={shares}>
    {#snippet children({ items, total })}
      {#if total === 0}
        <Empty
          title="No links yet"
          text="Press “Share” on a site’s page, or under To fix once you have chosen an owner."
        />
      {:else}
        <ul class="lines">
          {#each items as share (share.id)}
            <li class="row">
              <div class="grow">
                <p class="clamp">{sharedName(share)}</p>
                <p class="small quiet">
                  {share.site ? "A site" : `An owner of ${counted(share.sites, "site")}`} · made
                  <When at={share.createdAt} />
                </p>
              </div>
              <ShareButton shows={share} label="Copy or revoke" />
            </li>
          {/each}
          {#if total > items.length}
            <li class="quiet">{counted(total - items.length, "older link")} can be found under “Share”.</li>
          {/if}
        </ul>
      {/if}
    {/snippet}
  </Loaded>
</section>
