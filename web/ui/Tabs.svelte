<!-- @component A row of links, of which one leads to the view that is shown. -->
<script lang="ts">
import { formatCount } from "./format.ts";

interface Props {
  label: string;
  tabs: { label: string; href: string; current: boolean; count?: number | null }[];
}

const { label, tabs }: Props = $props();
const current = $derived(tabs.findIndex((tab) => tab.current));

/** On a phone, the tabs scroll sideways. */
function revealCurrent(nav: HTMLElement): void {
  const tab = nav.children[current];
  if (tab instanceof HTMLElement) nav.scrollLeft = tab.offsetLeft + (tab.offsetWidth - nav.clientWidth) / 2;
}
</script>

<nav aria-label={label} {@attach revealCurrent}>
  {#each tabs as tab (tab.label)}
    <a class="button plain tab" href={tab.href} aria-current={tab.current && "page"}>
      {tab.label}
      {#if tab.count}
        <span class="badge">{formatCount(tab.count)}</span>
      {/if}
    </a>
  {/each}
</nav>

<style>
nav {
  position: relative;
  display: flex;
  gap: 2px;
  overflow-x: auto;
}
</style>
