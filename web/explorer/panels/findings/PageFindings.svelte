<!-- @component What is wrong with a page, and with the links in it. -->
<script lang="ts">
import type { GraphNode } from "../../../../worker/model/graph/graph.ts";
import type { Finding } from "../../../../worker/model/rules/finding.ts";
import Severity from "../../../findings/Severity.svelte";
import { causeKeysOf } from "../../graph/causes.ts";
import { placesOn } from "../../graph/places.ts";
import { getExploration } from "../../state/exploration.svelte.ts";
import ListPart from "../parts/ListPart.svelte";
import { showOpenCause } from "./scroll.ts";

const { node }: { node: GraphNode } = $props();
const exploration = getExploration();
const { graph, lookup } = $derived(exploration);
const findings = $derived(lookup.findingsOn(node.id));

function open(finding: Finding): void {
  const [, key = ""] = [...causeKeysOf(graph)].find(([cause]) => cause.findings.includes(finding)) ?? [];
  exploration.chooseCause(key);
  showOpenCause();
  document.getElementById("tab-findings")?.focus();
}
</script>

{#snippet row(finding: Finding)}
  <button type="button" class="item" onclick={() => open(finding)}>
    <Severity severity={finding.severity} />
    <span class="grow breakable">
      {finding.message}
      {#each placesOn(node, finding, graph) as place}
        <span class="small quiet">{place}</span>
      {/each}
    </span>
  </button>
{/snippet}

<ListPart title="Findings" items={findings} first={3} {row} />

<style>
button {
  align-items: start;
  padding-block: var(--space-1);
  white-space: normal;
}

.small {
  display: block;
}
</style>
