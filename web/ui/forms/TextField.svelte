<!-- @component A text area below its label, for URLs or patterns. -->
<script lang="ts">
import type { HTMLTextareaAttributes } from "svelte/elements";

let { label, value = $bindable(), ...rest }: HTMLTextareaAttributes & { label: string } = $props();
</script>

<label class="field">{label} <textarea spellcheck="false" {...rest} bind:value></textarea></label>
