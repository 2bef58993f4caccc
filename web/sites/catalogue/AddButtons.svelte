<!-- @component The three ways to add sites. -->
<script lang="ts">
import Button from "../../ui/icons/Button.svelte";
import ImportDialog from "./ImportDialog.svelte";
import PasteDialog from "./PasteDialog.svelte";
import SiteDialog from "./SiteDialog.svelte";

const { primary = true }: { primary?: boolean } = $props();
let dialog: "import" | "paste" | "add" | undefined = $state();

const onclose = (): void => (dialog = undefined);
</script>

<button type="button" onclick={() => (dialog = "import")}>Import CSV</button>
<button type="button" onclick={() => (dialog = "paste")}>Paste a list</button>
<Button icon="plus" label="Add a site" class={{ primary }} onclick={() => (dialog = "add")} />
{#if dialog === "import"}
  <ImportDialog {onclose} />
{:else if dialog === "paste"}
  <PasteDialog {onclose} />
{:else if dialog === "add"}
  <SiteDialog {onclose} />
{/if}
