<!-- @component What went wrong and what to try. Its children are buttons. -->
<script lang="ts">
import type { Snippet } from "svelte";
import type { Problem } from "../../worker/model/problem.ts";
import Icon from "./icons/Icon.svelte";

const { problem, children }: { problem: Pick<Problem, "title" | "detail">; children?: Snippet } = $props();
</script>

<div class="card padded notice">
  <span class="error"><Icon name="error" /></span>
  <div class="stack grow">
    <div role="alert">
      <strong>{problem.title}</strong>
      <p class="quiet breakable">{problem.detail}</p>
    </div>
    {#if children}
      <div class="row wrap">{@render children()}</div>
    {/if}
  </div>
</div>

<style>
.notice {
  display: flex;
  gap: var(--space-3);
}
</style>
