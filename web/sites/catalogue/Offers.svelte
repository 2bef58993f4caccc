<script lang="ts">
import type { Offer } from "../../../worker/model/catalogue/site.ts";
import { counted } from "../../../worker/model/text.ts";
import ExternalLink from "../../ui/ExternalLink.svelte";
import { shortUrl } from "../../ui/format.ts";
import Heading from "../../ui/Heading.svelte";
import ListView from "../../ui/lists/ListView.svelte";
import { loadList, sendWithToast } from "../requests.svelte.ts";

const EMPTY = {
  title: "Nothing on offer",
  text: "When a scan meets an hreflang link or a subdomain that the catalogue lacks, it appears here.",
};
const OUTCOMES = { accept: "Added", dismiss: "Dismissed" };

const list = loadList<Offer>(() => "/offers");
const shown = $derived(list.items);

function answer(verb: keyof typeof OUTCOMES, offers: Offer[]): Promise<void> {
  const json = { ids: offers.map(({ id }) => id) };
  return sendWithToast<{ count: number }>(
    `/offers/${verb}`,
    { json },
    ({ count }) => `${OUTCOMES[verb]} ${counted(count, "site")}.`,
  );
}
</script>

<Heading
  title="Offered sites"
  about="Locale versions and subdomains that scans came across. Each takes the owner, tags, profile and schedule of the site it was seen on."
>
  {#if shown.length > 1}
    <button type="button" onclick={() => answer("dismiss", shown)}>Dismiss these {shown.length}</button>
    <button type="button" class="primary" onclick={() => answer("accept", shown)}>
      Add these {shown.length}
    </button>
  {/if}
</Heading>
<div class="card">
  <ListView {list} empty={EMPTY}>
    <ul class="lines">
      {#each list.items as offer (offer.id)}
        <li class="row">
          <div class="grow">
            <p class="clip"><ExternalLink url={offer.url} text={shortUrl(offer.url)} /></p>
            <p class="small quiet clip">
              {offer.via === "subdomain" ? "A subdomain" : `The ${offer.locale ?? "other"} version`}, seen on
              {offer.site.name}
            </p>
          </div>
          <button type="button" class="plain" onclick={() => answer("dismiss", [offer])}>Dismiss</button>
          <button type="button" onclick={() => answer("accept", [offer])}>Add</button>
        </li>
      {/each}
    </ul>
  </ListView>
</div>
