<!-- @component A button that opens a small panel under itself. -->
<script lang="ts">
import type { Snippet } from "svelte";
import Icon from "./icons/Icon.svelte";
import type { IconName } from "./icons/icons.ts";

interface Props {
  label: string;
  icon: IconName;
  /** Shown beside the label unless it is 0. */
  count?: number;
  /** Which of the button's edges the panel lines up with. */
  align?: "start" | "end";
  children: Snippet<[close: () => void]>;
}

const { label, icon, count = 0, align = "start", children }: Props = $props();
let open = $state(false);
let menu: HTMLElement | undefined;
let button: HTMLElement | undefined;

function close(): void {
  open = false;
  button?.focus();
}

function closeIfOutside({ target }: Event): void {
  if (target instanceof Node && !menu?.contains(target)) open = false;
}

function closeOnEscape(event: KeyboardEvent): void {
  if (!open || event.key !== "Escape") return;
  event.preventDefault();
  close();
}
</script>

<svelte:document onpointerdowncapture={closeIfOutside} onfocusin={closeIfOutside} onkeydown={closeOnEscape} />

<div class="menu" bind:this={menu}>
  <button type="button" class="plain" aria-expanded={open} onclick={() => (open = !open)} bind:this={button}>
    <Icon name={icon} />
    <span class="wide-only">{label}</span>
    {#if count > 0}
      <span class="badge info">{count}</span>
    {/if}
  </button>
  {#if open}
    <div class="card floating panel {align}">{@render children(close)}</div>
  {/if}
</div>

<style>
.menu {
  position: relative;
  display: flex;
}

.panel {
  position: absolute;
  top: calc(100% + var(--space-1));
  z-index: 10;
  width: max-content;
  max-height: 70dvh;
  padding: 6px;
  overflow: auto;
}

.panel > :global(.item) {
  min-height: var(--control);
}

.end {
  right: 0;
}

/* On a phone it spans the nearest positioned ancestor, such as a toolbar. */
@media (width <= 760px) {
  .menu {
    position: static;
  }

  .panel {
    inset-inline: var(--space-2);
    width: auto;
  }
}
</style>
