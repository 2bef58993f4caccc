<!-- @component A page's edition, and the same document in the others. -->
<script lang="ts">
import { twinsOf } from "../../../../worker/model/editions/edition.ts";
import type { GraphNode } from "../../../../worker/model/graph/graph.ts";
import { editionOf } from "../../../layout/editions.ts";
import LongList from "../../../ui/lists/LongList.svelte";
import { getExploration } from "../../state/exploration.svelte.ts";
import PageButton from "../parts/PageButton.svelte";
import Part from "../parts/Part.svelte";

const { node }: { node: GraphNode } = $props();
const exploration = getExploration();
const { graph, lookup, editions } = $derived(exploration);
const found = $derived(twinsOf(graph.nodes, node.id));
const twins = $derived(
  editions.flatMap(({ id, name }) => {
    const twin = found.find(({ edition = "" }) => edition === id);
    return twin ? { id: twin.id, name } : [];
  }),
);
</script>

<Part title="Edition" note={editionOf(graph, node)?.name}>
  {#if twins.length > 0}
    <div>
      <p class="small quiet">The same page in other editions</p>
      <LongList items={twins}>
        {#snippet row({ id, name })}
          <PageButton {id} label={name} note={lookup.path(graph.nodes[id]?.url ?? "")} />
        {/snippet}
      </LongList>
    </div>
  {:else}
    <p class="quiet">The crawl found this page in no other edition.</p>
  {/if}
</Part>
