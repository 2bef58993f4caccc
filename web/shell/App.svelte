<script lang="ts">
import { router } from "../services/router.svelte.ts";
import { session } from "../services/session.svelte.ts";
import Lazy from "../ui/Lazy.svelte";
import NotFound from "../ui/NotFound.svelte";
import Navigation from "./Navigation.svelte";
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
</script>

<svelte:window onclick={followLink} onhashchange={() => session.takeToken()} />

<TopBar home="/"><Navigation /></TopBar>
<main>
  {#if screen?.ownerOnly}
    <Lazy load={() => import("./OwnerOnly.svelte")} props={{ load: screen.load }} />
  {:else if screen}
    <Lazy load={screen.load} />
  {:else}
    <div class="page">
      <NotFound href="/" label="Map a site" />
    </div>
  {/if}
</main>
{#if session.asking}
  <Lazy load={() => import("./SignIn.svelte")} />
{/if}
