<!-- @component Shows a screen to the owner, and to anyone else the way to sign in. -->
<script lang="ts">
import type { Component } from "svelte";
import { session } from "../services/session.svelte.ts";
import Button from "../ui/icons/Button.svelte";
import Lazy from "../ui/Lazy.svelte";

const { load }: { load(): Promise<{ default: Component }> } = $props();
</script>

{#if session.owner}
  <Lazy {load} />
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
