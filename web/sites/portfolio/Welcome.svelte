<script lang="ts">
import { server } from "../../services/server.svelte.ts";
import Button from "../../ui/icons/Button.svelte";
import AddButtons from "../catalogue/AddButtons.svelte";
import { fillWithDemo } from "./demo.ts";

const demo = $derived(server.health?.demo);
let filling = $state(false);

async function fill(url: string): Promise<void> {
  filling = true;
  await fillWithDemo(url);
  filling = false;
}
</script>

<svelte:head><title>Portfolio · sitelume</title></svelte:head>

<div class="stack centred welcome">
  <h1>Know the health of every site you have</h1>
  <p class="quiet">
    sitelume scans your sites on a schedule, and grades their links, accessibility, discoverability,
    performance and freshness. It shows which are decaying, and gives each owner a list of what to fix.
  </p>
  <div class="row wrap"><AddButtons primary={!demo} /></div>
  {#if demo}
    <div class="card padded stack centred">
      <h2>Look around first</h2>
      <p class="quiet">
        The demo is a botanic garden’s website. Its sections become sites, each with an owner, and are scanned
        now.
      </p>
      <Button
        icon="play"
        label="Fill with the demo site"
        class="primary"
        disabled={filling}
        onclick={() => fill(demo)}
      />
    </div>
  {/if}
  <p class="small quiet">Moving from another server? <a href="/sites/settings">Restore a backup</a>.</p>
</div>

<style>
.welcome {
  gap: var(--space-4);
  max-width: 520px;
  margin: 8dvh auto;
}

.row {
  justify-content: center;
}

.card {
  margin-block: var(--space-3);
}
</style>
