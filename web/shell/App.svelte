<script lang="ts">
import { router } from "../services/router.svelte.ts";
import { session } from "../services/session.svelte.ts";
import { closeDialogs, showProblem } from "../ui/dialogs/open.ts";
import Button from "../ui/icons/Button.svelte";
import IconButton from "../ui/icons/IconButton.svelte";
import NotFound from "../ui/NotFound.svelte";
import NotLoaded from "../ui/NotLoaded.svelte";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import Tabs from "../ui/Tabs.svelte";
import AddressField from "../visual/AddressField.svelte";
import { mapLogin } from "../visual/map-login.ts";
import SharedApp from "./SharedApp.svelte";
import SignIn from "./SignIn.svelte";
import { SCREENS, screenAt } from "./screens.ts";
import TopBar from "./TopBar.svelte";

const screen = $derived(screenAt(router.path));

const isShared = $derived(
  !session.owner && screen?.path === "/sites" && (session.share ?? session.linkProblem),
);

const tabs = $derived(
  SCREENS.map((each) => ({ label: each.label, href: each.path, current: each === screen })),
);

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
  if (session.owner) return;
  closeDialogs();
  mapLogin.forget();
});
</script>

<svelte:window onclick={followLink} onpopstate={closeDialogs} onhashchange={() => session.takeKeys()} />

{#if isShared}
  <SharedApp />
{:else}
  <TopBar home="/">
    <div class="grow field-room"><AddressField /></div>
    <div class="screens"><Tabs label="Screens" {tabs} /></div>
    {#if session.owner}
      <IconButton
        icon="signOut"
        label="Sign out"
        onclick={async () => showProblem(await session.signOut())}
      />
    {:else if session.open}
      <IconButton icon="lock" label="Sign in" onclick={() => session.ask()} />
    {/if}
  </TopBar>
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
    {:else if session.outage && !session.known}
      <div class="page"><ProblemNotice problem={{ ...session.outage, detail: "Trying again…" }} /></div>
    {:else if session.known}
      <div class="stack centred">
        <h1>For this server’s owner</h1>
        {#if session.open}
          <p class="quiet">Sign in with the server’s token to see this screen.</p>
          {#if screen.path === "/sites"}
            <p class="quiet">If you were sent a read-only link, open that link.</p>
          {/if}
          <Button icon="lock" label="Sign in" class="primary" onclick={() => session.ask()} />
        {:else}
          <p class="quiet">
            This screen is closed until the server is given a token, as <code>SITELUME_TOKEN</code>.
          </p>
        {/if}
      </div>
    {/if}
  </main>
{/if}
{#if session.asking}
  <SignIn />
{/if}

<style>
.centred {
  margin: auto;
  padding: var(--space-5);
}

.field-room {
  padding-left: var(--space-3);
}

/* On an upright phone the address has the first row to itself. */
@media (width <= 600px) {
  .field-room {
    flex-basis: calc(100% - var(--control) - var(--space-2));
    padding-left: 0;
  }

  .screens {
    flex: 1;
    min-width: 0;
  }

  .screens :global(a) {
    flex: 1;
    padding-inline: var(--space-1);
  }
}
</style>
