<!-- @component Says that a crawl ended at a bound or at empty pages, and offers to go further. -->
<script lang="ts">
import type { Graph } from "../../../worker/model/graph/graph.ts";
import { startJob } from "../../jobs/address.ts";
import { mayRender, server } from "../../services/server.svelte.ts";
import { session } from "../../services/session.svelte.ts";
import IconButton from "../../ui/icons/IconButton.svelte";
import { type CrawlRequest, visualHref, withOptions } from "../address.ts";
import { attempts } from "../attempts.svelte.ts";
import { mapLogin } from "../map-login.ts";
import { stopMessageOf } from "./stop-notice.ts";

const { graph, request }: { graph: Graph; request: CrawlRequest } = $props();
const stop = $derived(
  stopMessageOf(graph, {
    ceiling: server.health?.limits.maxPages,
    mayRender: mayRender(),
    ownerRenders: server.health?.render === "owner" && session.open,
  }),
);
const offersJob = $derived(session.owner && stop?.isCapped);
let dismissed = $state(false);
/** On a small map the notice is only its message, until it is unfolded. */
let unfolded = $state(false);
let starting = $state(false);
let refusal: string | undefined = $state();

async function continueAsJob(): Promise<void> {
  starting = true;
  // A job checks fewer resources by default, so it is told to check the same ones as the map.
  const verify = String(graph.graph.options.verify);
  const { target, options } = withOptions(request, { maxPages: null, refresh: null, verify });
  refusal = (await startJob(target, options, mapLogin.for(target)))?.detail;
  starting = false;
}
</script>

{#if stop && !dismissed}
  <section class={["card floating row", { unfolded }]} aria-label="Crawl">
    <div class="row wrap grow body">
      <p>{stop.message} <span class="quiet">{offersJob ? "" : stop.advice}</span></p>
      {#if stop.offer}
        {const href = $derived(visualHref(withOptions(request, stop.offer.options)))}
        <!-- If this offer was taken and then given up, the address already is the link's. -->
        <a class="button primary" {href} onclick={() => href === visualHref(request) && attempts.retry()}
          >{stop.offer.label}</a
        >
      {/if}
      {#if offersJob}
        <button
          type="button"
          title="Crawl the whole site on the server"
          disabled={starting}
          onclick={continueAsJob}
        >
          Continue as a job
        </button>
      {/if}
      {#if refusal}
        <p class="error breakable" role="alert">{refusal}</p>
      {/if}
    </div>
    {#if stop.offer || stop.advice || offersJob}
      <span class="handle">
        <IconButton
          icon={unfolded ? "up" : "down"}
          label="How to go further"
          aria-expanded={unfolded}
          onclick={() => (unfolded = !unfolded)}
        />
      </span>
    {/if}
    <IconButton icon="close" label="Dismiss" onclick={() => (dismissed = true)} />
  </section>
{/if}

<style>
section {
  max-width: min(100%, 800px);
  padding: 6px var(--space-1) 6px var(--space-3);
}

.handle {
  display: none;
}

@container (width < 500px) or (height < 300px) {
  section {
    gap: 0;
    padding-block: 0;
  }

  .handle {
    display: flex;
  }

  .unfolded {
    align-items: start;
  }

  .unfolded .body {
    padding-block: var(--space-3);
  }

  section:not(.unfolded) :is(.quiet, .body > :not(p)) {
    display: none;
  }
}
</style>
