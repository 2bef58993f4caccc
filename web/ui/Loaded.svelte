<!-- @component A route's value once it has come, or why it has not. -->
<script lang="ts" generics="Value">
import type { Snippet } from "svelte";
import type { Load } from "../services/load.svelte.ts";
import ProblemNotice from "./ProblemNotice.svelte";

const { load, children }: { load: Load<Value>; children: Snippet<[Value]> } = $props();
</script>

{#if load.problem}
  <div class="padded">
    <ProblemNotice problem={load.problem}>
      <button type="button" onclick={() => load.reload()}>Try again</button>
    </ProblemNotice>
  </div>
{:else if load.value === undefined}
  <p class="quiet" aria-busy="true">Loading…</p>
{:else}
  {@render children(load.value)}
{/if}

<style>
/* A quick answer comes before this shows. */
p {
  padding: 56px var(--space-4);
  text-align: center;
  animation: wait 300ms step-end;
}

@keyframes wait {
  from {
    visibility: hidden;
  }
}
</style>
