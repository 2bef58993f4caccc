<!-- @component A button with an icon before its label. -->
<script lang="ts">
import type { HTMLButtonAttributes } from "svelte/elements";
import Icon from "./Icon.svelte";
import type { IconName } from "./icons.ts";

const { icon, label, ...rest }: { icon: IconName; label: string } & HTMLButtonAttributes = $props();
</script>

<button type="button" {...rest}><Icon name={icon} /> {label}</button>
