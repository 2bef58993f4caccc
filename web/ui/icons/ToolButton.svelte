<!-- @component A button with an icon and a label. A phone shows only the icon. -->
<script lang="ts">
import type { HTMLButtonAttributes } from "svelte/elements";
import Icon from "./Icon.svelte";
import type { IconName } from "./icons.ts";

type Props = { icon: IconName; label: string; framed?: boolean } & HTMLButtonAttributes;

const { icon, label, framed, ...rest }: Props = $props();
</script>

<button type="button" class={{ plain: !framed }} {...rest}>
  <Icon name={icon} /> <span class="wide-only">{label}</span>
</button>
