<script lang="ts">
import type { GradedPage } from "../../../worker/model/catalogue/scan.ts";
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import GradeTiles from "../../grades/GradeTiles.svelte";
import type { ListResponse } from "../../services/paged-list.svelte.ts";
import { withQuery } from "../../services/router.svelte.ts";
import Dialog from "../../ui/dialogs/Dialog.svelte";
import Empty from "../../ui/Empty.svelte";
import ExternalLink from "../../ui/ExternalLink.svelte";
import Loaded from "../../ui/Loaded.svelte";
import { loadFresh } from "../requests.svelte.ts";
import IfPagesKept from "./IfPagesKept.svelte";

const { site, scan, url, onclose }: { site: CatalogueSite; scan: number; url: string; onclose: () => void } =
  $props();
const found = loadFresh<ListResponse<GradedPage>>(() =>
  withQuery(`/${site.id}/scans/${scan}/pages`, { url }),
);
</script>

<Dialog title={found.value?.items[0]?.title || "A page"} {onclose}>
  <p class="clamp"><ExternalLink {url} /></p>
  <IfPagesKept {site} {scan}>
    <Loaded load={found}>
      {#snippet children({ items: [page] })}
        {#if page}
          <div class="tiles"><GradeTiles label="Health" score={page.score} grades={page.grades} /></div>
          <ul>
            {#each page.faults as { check, title, detail, mend } (check)}
              <li>
                <h3>{title}</h3>
                <p class="breakable">{detail}</p>
                <p class="quiet">{mend}</p>
              </li>
            {:else}
              <li class="quiet">This page passes every rule.</li>
            {/each}
          </ul>
        {:else}
          <Empty
            title="This address has no grades"
            text="Only pages that answered are graded. The site’s findings list those that did not."
          />
        {/if}
      {/snippet}
    </Loaded>
  </IfPagesKept>
</Dialog>

<style>
.tiles {
  --columns: 3;
  margin-bottom: var(--space-2);
}

li {
  display: grid;
  gap: 2px;
  padding-block: 10px;
  border-top: var(--border);
}

li:last-child {
  padding-bottom: 0;
}
</style>
