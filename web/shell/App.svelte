<script lang="ts">
import { router } from "../services/router.svelte.ts";
import { session } from "../services/session.svelte.ts";
import { closeDialogs } from "../ui/dialogs/open.ts";
import Button from "../ui/icons/Button.svelte";
import NotFound from "../ui/NotFound.svelte";
import NotLoaded from "../ui/NotLoaded.svelte";
import Navigation from "./Navigation.svelte";
import SignIn from "./SignIn.svelte";
import { screenAt } from "./screens.ts";
import TopBar from "./TopBar.svelte";

const screen = $derived(screenAt(router.path));

/** Follows a link to one of the app's screens through the router, so that the page is not loaded again. */
function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target || link.hasAttribute("download")) return;
  if (link.origin !== location.origin || !screenAt(link.pathname)) return;
  event.preventDefault();
  router.go(link.href);
}

$effect(() => {
  if (!session.owner) closeDialogs();
});
</script>

<svelte:window onclick={followLink} onpopstate={closeDialogs} onhashchange={() => session.takeToken()} />

<TopBar home="/"><Navigation /></TopBar>
<main>
  {#if !screen}
    <div class="page">
      <NotFound href="/" label="Map a site" />
    </div>
  {:else if session.owner || !screen.ownerOnly}
    {#await screen.load() then { default: Screen }}
      <Screen />
    {:catch}
      <NotLoaded />
    {/await}
  {:else if session.known}
    <div class="stack centred">
      <h1>For this server’s owner</h1>
      {#if session.open}
        <p class="quiet">Sign in with the server’s token to see this screen.</p>
        <Button icon="lock" label="Sign in" class="primary" onclick={() => session.ask()} />
      {:else}
        <p class="quiet">
          This screen is closed until the server is given a token, as <code>SITELUME_TOKEN</code>.
        </p>
      {/if}
    </div>
  {/if}
</main>
{#if session.asking}
  <SignIn />
{/if}

<style>
.centred {
  margin: auto;
  padding: var(--space-5);
}
</style>
