<script lang="ts">
import type { ComponentProps } from "svelte";
import { session } from "../../services/session.svelte.ts";
import { openDialog } from "../../ui/dialogs/open.ts";
import Button from "../../ui/icons/Button.svelte";
import SetAsideDialog from "./SetAsideDialog.svelte";

type Props = Omit<ComponentProps<typeof SetAsideDialog>, "onclose"> & { label?: string };

const { label = "Set aside", ...what }: Props = $props();
</script>

{#if session.owner}
  <Button icon="aside" {label} onclick={() => openDialog(SetAsideDialog, { ...what })} />
{/if}
