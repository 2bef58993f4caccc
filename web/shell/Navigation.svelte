<!-- @component The app's part of the top bar: the address field, the links to the screens, and signing in. -->
<script lang="ts">
import { router } from "../services/router.svelte.ts";
import { session } from "../services/session.svelte.ts";
import { showProblem } from "../ui/dialogs/open.ts";
import IconButton from "../ui/icons/IconButton.svelte";
import Tabs from "../ui/Tabs.svelte";
import AddressField from "../visual/AddressField.svelte";
import { SCREENS, screenAt } from "./screens.ts";

const current = $derived(screenAt(router.path));
const tabs = $derived(
  SCREENS.map((each) => ({ label: each.label, href: each.path, current: each === current })),
);
</script>

<div class="grow field-room"><AddressField /></div>
<div class="screens"><Tabs label="Screens" {tabs} /></div>
{#if session.owner}
  <IconButton icon="signOut" label="Sign out" onclick={async () => showProblem(await session.signOut())} />
{:else if session.open}
  <IconButton icon="lock" label="Sign in" onclick={() => session.ask()} />
{/if}

<style>
.field-room {
  padding-left: var(--space-3);
}

@media (width <= 760px) {
  .field-room {
    padding-left: 0;
  }

  .screens {
    order: 1;
    width: 100%;
  }

  .screens :global(a) {
    flex: 1;
  }
}
</style>
