<script lang="ts">
import { tick } from "svelte";
import { formatCount } from "../../ui/format.ts";
import Icon from "../../ui/icons/Icon.svelte";
import Name from "../../ui/Name.svelte";
import { whyNoMatch } from "../graph/search.ts";
import { getExploration } from "../state/exploration.svelte.ts";

const MOST_RESULTS = 7;

const exploration = getExploration();
const { view, lookup, listed } = $derived(exploration);
const results = $derived(listed.slice(0, MOST_RESULTS));
let typing = $state(false);
let active = $state(0);
let input: HTMLInputElement | undefined;
const open = $derived(typing && view.search.trim() !== "");

function type(search: string): void {
  active = 0;
  typing = true;
  exploration.highlight({ search, finding: "", resource: "" });
}

async function choose(at: number): Promise<void> {
  const node = results[at];
  if (!node) return;
  exploration.reveal(node.id, { search: "" });
  // The focus goes on to the report, whose panel may first have to open.
  await tick();
  document.getElementById("tab-page")?.focus({ preventScroll: true });
}

function onkeydown(event: KeyboardEvent): void {
  if (event.isComposing) return;
  if (event.key === "Escape") input?.blur();
  else if (open && event.key === "Enter") void choose(active);
  else if (open && event.key === "ArrowDown") active = Math.min(active + 1, results.length - 1);
  else if (open && event.key === "ArrowUp") active = Math.max(active - 1, 0);
  else return;
  event.preventDefault();
}
</script>

<div class="row search">
  <span class="quiet glass"><Icon name="search" /></span>
  <input
    id="search"
    role="combobox"
    aria-label="Search pages"
    aria-autocomplete="list"
    aria-expanded={open && results.length > 0}
    aria-controls="search-results"
    aria-activedescendant={open && results[active] ? `search-result-${active}` : undefined}
    placeholder="Find a page"
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    value={view.search}
    oninput={(event) => type(event.currentTarget.value)}
    onfocus={() => (typing = true)}
    onblur={() => (typing = false)}
    {onkeydown}
    bind:this={input}
  >
  <kbd aria-hidden="true">/</kbd>
  {#if open}
    <div class="card floating results">
      {#if results.length > 0}
        <div id="search-results" role="listbox" aria-label="Matching pages">
          {#each results as { id, url }, at (id)}
            <div
              id="search-result-{at}"
              role="option"
              tabindex="-1"
              aria-selected={at === active}
              onmousedown={(event) => {
                event.preventDefault();
                choose(at);
              }}
              onpointermove={() => (active = at)}
            >
              <Name text={lookup.name(id)} />
              <p class="clip small quiet">{lookup.path(url)}</p>
            </div>
          {/each}
        </div>
      {:else}
        <p class="note quiet breakable" role="status">{whyNoMatch(exploration.graph, view.search)}</p>
      {/if}
      {#if listed.length > results.length}
        <p class="note small quiet">{formatCount(listed.length - results.length)} more are lit on the map.</p>
      {/if}
    </div>
  {/if}
</div>

<style>
.search {
  position: relative;
  flex: 0 1 300px;
  min-width: 0;
  margin-right: var(--space-1);
}

input {
  width: 100%;
  padding-inline: 30px;
  border-color: var(--line);
}

.glass,
kbd {
  position: absolute;
  pointer-events: none;
}

.glass {
  left: var(--space-2);
}

kbd {
  right: 6px;
}

.results {
  position: absolute;
  top: calc(100% + var(--space-1));
  z-index: 10;
  width: 100%;
  padding: var(--space-1);
}

[role="option"],
.note {
  padding: var(--space-1) var(--space-2);
  border-radius: var(--radius);
}

[aria-selected="true"] {
  background: var(--chosen);
  cursor: pointer;
}

@media (width <= 760px) {
  .search {
    flex: 1;
  }

  input {
    padding-right: var(--space-1);
  }

  kbd {
    display: none;
  }

  .results {
    width: calc(100vw - 2 * var(--space-3));
  }
}
</style>
