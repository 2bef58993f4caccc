<!-- @component The three ways to add sites. -->
<script lang="ts">
import { openDialog } from "../../ui/dialogs/open.ts";
import Button from "../../ui/icons/Button.svelte";
import ImportDialog from "./ImportDialog.svelte";
import PasteDialog from "./PasteDialog.svelte";
import SiteDialog from "./SiteDialog.svelte";

const { primary = true }: { primary?: boolean } = $props();
</script>

<button type="button" onclick={() => openDialog(ImportDialog, {})}>Import CSV</button>
<button type="button" onclick={() => openDialog(PasteDialog, {})}>Paste a list</button>
<Button icon="plus" label="Add a site" class={{ primary }} onclick={() => openDialog(SiteDialog, {})} />
