<!-- @component Tabs beside the map, or on a phone a sheet below it. -->
<script lang="ts">
import type { Snippet } from "svelte";
import { having } from "../../../worker/model/rules/finding.ts";
import { counted } from "../../../worker/model/text.ts";
import { formatCount } from "../../ui/format.ts";
import IconButton from "../../ui/icons/IconButton.svelte";
import { getExploration } from "../state/exploration.svelte.ts";
import { PANELS, type Panel } from "../state/view-state.svelte.ts";

const panels = Object.keys(PANELS) as Panel[];

const { children }: { children: Snippet } = $props();
const exploration = getExploration();
const { view, panelOpen, graph } = $derived(exploration);
const errors = $derived(having(graph.graph.findings, "error").length);
const shown = $derived(view.panel === "page" ? view.page : view.panel);
let findingsTop = 0;

/** It runs again whenever another panel or page is shown. Only the findings keep their place. */
function restoreScroll(content: HTMLElement): void {
  content.scrollTop = shown === "findings" ? findingsTop : 0;
}

function rememberScroll({ currentTarget }: { currentTarget: HTMLElement }): void {
  if (shown === "findings") findingsTop = currentTarget.scrollTop;
}

function onkeydown(event: KeyboardEvent): void {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const next = by && panels.at((panels.indexOf(view.panel) + by) % panels.length);
  if (!next) return;
  exploration.openPanel(next);
  document.getElementById(`tab-${next}`)?.focus();
}
</script>

<aside aria-label="Details" class={["column", { closed: !panelOpen }]}>
  <div class="row head">
    <div class="row grow" role="tablist">
      {#each panels as panel (panel)}
        <button
          type="button"
          role="tab"
          id="tab-{panel}"
          aria-selected={panel === view.panel}
          tabindex={panel === view.panel ? 0 : -1}
          onclick={() => exploration.openPanel(panel)}
          {onkeydown}
        >
          {PANELS[panel]}
          {#if panel === "findings" && errors > 0}
            <span class="badge error" title={counted(errors, "error")}>{formatCount(errors)}</span>
          {/if}
        </button>
      {/each}
    </div>
    <span class="handle">
      <IconButton
        icon={panelOpen ? "down" : "up"}
        label={panelOpen ? "Hide the panel" : "Show the panel"}
        onclick={() => (exploration.panelOpen = !panelOpen)}
      />
    </span>
  </div>
  {#if panelOpen}
    <!-- biome-ignore-start lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it -->
    <div
      id="panel"
      class="content"
      role="tabpanel"
      aria-labelledby="tab-{view.panel}"
      tabindex="0"
      onscroll={rememberScroll}
      {@attach restoreScroll}
    >
      {@render children()}
    </div>
    <!-- biome-ignore-end lint/a11y/noNoninteractiveTabindex: only the panel -->
  {/if}
</aside>

<style>
aside {
  width: clamp(330px, 29%, 440px);
  border-left: var(--border);
  background: var(--surface);
}

.closed,
.handle {
  display: none;
}

.head {
  padding-inline: var(--space-2);
  border-bottom: var(--border);
}

[role="tablist"] {
  gap: 0;
}

[role="tab"] {
  min-height: max(40px, var(--control));
  margin-bottom: -1px;
  padding-inline: var(--space-2);
  border-width: 0 0 2px;
  border-color: transparent;
  border-radius: 0;
  background: none;
  color: var(--quiet);
}

[role="tab"]:hover,
aside:not(.closed) [aria-selected="true"] {
  color: var(--text);
}

aside:not(.closed) [aria-selected="true"] {
  border-color: var(--accent);
}

.content {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: auto;
}

@media (width <= 760px) {
  aside {
    width: auto;
    height: 48%;
    padding-bottom: env(safe-area-inset-bottom);
    border-top: var(--border);
    border-left: 0;
  }

  .closed {
    display: flex;
    height: auto;
  }

  .handle {
    display: flex;
  }
}
</style>
