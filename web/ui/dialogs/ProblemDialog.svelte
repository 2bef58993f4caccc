<!-- @component What went wrong with an action that has no form to say it in. -->
<script lang="ts">
import type { Problem } from "../../../worker/model/problem.ts";
import Dialog from "./Dialog.svelte";

const { problem, onclose }: { problem: Pick<Problem, "title" | "detail">; onclose: () => void } = $props();
</script>

<Dialog title={problem.title} {onclose}>
  <p class="breakable" role="alert">{problem.detail}</p>
</Dialog>
