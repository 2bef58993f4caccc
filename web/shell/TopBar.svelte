<script lang="ts">
import type { Snippet } from "svelte";
import logo from "../icon.svg?inline";
import { theme } from "../services/theme.svelte.ts";
import IconButton from "../ui/icons/IconButton.svelte";

const { home, children }: { home: string; children: Snippet } = $props();
</script>

<header class="toolbar row wrap">
  <a class="row" href={home}>
    <img src={logo} alt="" width="26" height="26">
    <span class="wide-only">sitelume</span>
  </a>
  {@render children()}
  <IconButton
    icon={theme.other === "dark" ? "moon" : "sun"}
    label="Use the {theme.other} theme"
    onclick={() => theme.toggle()}
  />
</header>

<style>
header {
  gap: var(--space-1) var(--space-2);
  min-height: 48px;
}

a {
  min-width: var(--control);
  min-height: var(--control);
  color: inherit;
  font-size: var(--large);
  font-weight: 650;
  letter-spacing: -0.02em;
  text-decoration: none;
}

@media (height <= 480px) {
  header {
    min-height: 0;
    padding-block: 2px;
  }
}
</style>
