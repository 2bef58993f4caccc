<!-- @component The app's part of the top bar: the address field, the links to the screens, and signing in. -->
<script lang="ts">
import { router } from "../services/router.svelte.ts";
import { session } from "../services/session.svelte.ts";
import IconButton from "../ui/icons/IconButton.svelte";
import AddressField from "../visual/AddressField.svelte";
import { SCREENS, screenAt } from "./screens.ts";
</script>

<div class="grow field-room"><AddressField /></div>
<nav aria-label="Screens">
  {#each SCREENS as screen (screen.path)}
    <a
      class="button plain tab"
      href={screen.path}
      aria-current={screen === screenAt(router.path) ? "page" : undefined}
    >
      {screen.label}
    </a>
  {/each}
</nav>
{#if session.owner}
  <IconButton icon="signOut" label="Sign out" onclick={() => session.signOut()} />
{:else if session.open}
  <IconButton icon="lock" label="Sign in" onclick={() => session.ask()} />
{/if}

<style>
.field-room {
  padding-left: var(--space-3);
}

nav {
  display: flex;
  gap: 2px;
}

@media (width <= 760px) {
  .field-room {
    padding-left: 0;
  }

  nav {
    order: 1;
    width: 100%;
  }

  a {
    flex: 1;
    min-height: 30px;
  }
}
</style>
