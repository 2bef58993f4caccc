<!-- @component Shows a load's value once it has come, and its problem if it has one. During an outage it shows both. -->
<script lang="ts" generics="Value">
import type { Snippet } from "svelte";
import type { Load } from "../services/load.svelte.ts";
import ProblemNotice from "./ProblemNotice.svelte";

const { load, children }: { load: Load<Value>; children?: Snippet<[Value]> } = $props();
</script>

{#if load.problem}
  <div class="padded">
    <ProblemNotice problem={load.problem}>
      <button type="button" onclick={() => load.reload()}>Try again</button>
    </ProblemNotice>
  </div>
{/if}
{#if load.value !== undefined}
  {@render children?.(load.value)}
{:else if !load.problem}
  <p class="quiet" aria-busy="true">Loading…</p>
{/if}

<style>
/* It stays hidden for a moment, so that it does not flash before a quick answer. */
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
