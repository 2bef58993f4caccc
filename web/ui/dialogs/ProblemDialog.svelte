<!-- @component What went wrong with an action that has no form to say it in. Closing it clears the problem. -->
<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import Dialog from "./Dialog.svelte";

let { problem = $bindable() }: { problem: Pick<Problem, "title" | "detail"> | undefined } = $props();
</script>

{#if problem}
  <Dialog title={problem.title} onclose={() => (problem = undefined)}>
    <p class="breakable" role="alert">{problem.detail}</p>
  </Dialog>
{/if}
