<!-- @component An input below its label. -->
<script lang="ts" generics="Value extends string | number | null">
import type { HTMLInputAttributes } from "svelte/elements";

let { label, value = $bindable(), ...rest }: HTMLInputAttributes & { label: string; value: Value } = $props();
</script>

<label class="field">{label} <input {...rest} bind:value></label>
