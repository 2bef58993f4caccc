<!-- @component Shows its children to the owner, and to anyone else the way to sign in. -->
<script lang="ts">
import type { Snippet } from "svelte";
import { session } from "../services/session.svelte.ts";
import Button from "../ui/icons/Button.svelte";

const { children }: { children: Snippet } = $props();
</script>

{#if session.owner}
  {@render children()}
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

<style>
div {
  margin: auto;
  padding: var(--space-5);
}
</style>
