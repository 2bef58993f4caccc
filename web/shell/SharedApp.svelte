<!-- @component The dashboard as a read-only link shows it, or why the link does not work. -->
<script lang="ts">
import { homeOf, sharedName } from "../../worker/model/catalogue/share-names.ts";
import { session } from "../services/session.svelte.ts";
import { showProblem } from "../ui/dialogs/open.ts";
import Empty from "../ui/Empty.svelte";
import IconButton from "../ui/icons/IconButton.svelte";
import NotLoaded from "../ui/NotLoaded.svelte";
import TopBar from "./TopBar.svelte";

const { share, linkProblem } = $derived(session);
const identity = $derived(share?.site?.id ?? share?.owner);
</script>

<!-- A browser holds one link, so another tab may have changed it. -->
<svelte:window onfocus={() => session.refresh()} />

<TopBar home={share ? homeOf(share) : "/"}>
  <div class="grow row name">
    {#if share}
      <strong class="clip">{sharedName(share)}</strong>
      <span class="badge quiet">Read-only</span>
    {/if}
  </div>
  {#if share}
    <IconButton icon="signOut" label="Sign out" onclick={async () => showProblem(await session.signOut())} />
  {:else}
    <IconButton icon="lock" label="Sign in" onclick={() => session.ask()} />
  {/if}
</TopBar>
<main>
  {#if linkProblem}
    <h1 class="spoken">{linkProblem.title}</h1>
    <Empty title={linkProblem.title} text={linkProblem.detail} />
  {:else}
    {#await import("../sites/SitesScreen.svelte") then { default: SitesScreen }}
      {#key identity}
        <SitesScreen />
      {/key}
    {:catch}
      <NotLoaded />
    {/await}
  {/if}
</main>

<style>
.name {
  flex-basis: 0;
  padding-left: var(--space-2);
}
</style>
