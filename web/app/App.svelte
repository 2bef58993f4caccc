<script lang="ts">
import ProblemNotice from "../ui/ProblemNotice.svelte";
import { UNREACHABLE } from "./api.ts";
import Navigation from "./Navigation.svelte";
import OwnerOnly from "./OwnerOnly.svelte";
import { router } from "./router.svelte.ts";
import SignIn from "./SignIn.svelte";
import { screenAt } from "./screens.ts";
import { session } from "./session.svelte.ts";
import TopBar from "./TopBar.svelte";

const screen = $derived(screenAt(router.path));

/** A plain link to any screen works without loading the page again. */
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
  {#if screen}
    {#await screen.load() then { default: Content }}
      {#if screen.ownerOnly}
        <OwnerOnly><Content /></OwnerOnly>
      {:else}
        <Content />
      {/if}
    {:catch}
      <div class="page">
        <ProblemNotice problem={UNREACHABLE}>
          <button type="button" onclick={() => location.reload()}>Reload</button>
        </ProblemNotice>
      </div>
    {/await}
  {:else}
    <div class="page">
      <h1>There is nothing at this address</h1>
      <p><a href="/">Map a site</a></p>
    </div>
  {/if}
</main>
{#if session.asking}
  <SignIn />
{/if}
