<!-- @component Listens for the shortcuts, and lists them. -->
<script lang="ts">
import { recall, remember } from "../../services/storage.ts";
import ProblemDialog from "../../ui/dialogs/ProblemDialog.svelte";
import IconButton from "../../ui/icons/IconButton.svelte";
import { NOT_LOADED } from "../../ui/NotLoaded.svelte";
import { getExploration } from "../state/exploration.svelte.ts";
import { SHORTCUTS, shortcutKey } from "./shortcuts.ts";

const exploration = getExploration();
let listing = $state(false);
// Speech input can type letters by accident, so shortcuts of one character can be turned off.
let lettersOn = $state(recall("shortcuts") !== "off");

function switchLetters(on: boolean): void {
  lettersOn = on;
  remember("shortcuts", on ? "on" : "off");
}

function press(event: KeyboardEvent): void {
  const key = shortcutKey(event);
  if (!key || (key.length === 1 && !lettersOn)) return;
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(key));
  if (key === "?") listing = true;
  else if (shortcut) shortcut.run(exploration, shortcut.keys.indexOf(key));
  else return;
  event.preventDefault();
}
</script>

<svelte:window onkeydown={press} />

<IconButton icon="keyboard" label="Keyboard shortcuts" onclick={() => (listing = true)} />
{#if listing}
  {#await import("./ShortcutsDialog.svelte") then { default: ShortcutsDialog }}
    <ShortcutsDialog bind:lettersOn={() => lettersOn, switchLetters} onclose={() => (listing = false)} />
  {:catch}
    <ProblemDialog {...NOT_LOADED} onclose={() => (listing = false)} />
  {/await}
{/if}
