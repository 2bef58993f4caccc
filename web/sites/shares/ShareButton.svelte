<script lang="ts">
import type { Shared } from "../../../worker/model/catalogue/share.ts";
import { session } from "../../services/session.svelte.ts";
import { openDialog } from "../../ui/dialogs/open.ts";
import Button from "../../ui/icons/Button.svelte";
import ShareDialog from "./ShareDialog.svelte";

const { shows, label = "Share" }: { shows: Shared; label?: string } = $props();
</script>

{#if session.owner}
  <Button icon="link" {label} onclick={() => openDialog(ShareDialog, { shows })} />
{/if}
