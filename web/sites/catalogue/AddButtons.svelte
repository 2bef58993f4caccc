<!-- @component The three ways to add sites. -->
<script lang="ts">
import Icon from "../../ui/icons/Icon.svelte";
import ImportDialog from "./ImportDialog.svelte";
import PasteDialog from "./PasteDialog.svelte";
import SiteDialog from "./SiteDialog.svelte";

const { primary = true }: { primary?: boolean } = $props();
let dialog: "import" | "paste" | "add" | undefined = $state();

const onclose = (): void => (dialog = undefined);
</script>

<button type="button" onclick={() => (dialog = "import")}>Import CSV</button>
<button type="button" onclick={() => (dialog = "paste")}>Paste a list</button>
<button type="button" class={{ primary }} onclick={() => (dialog = "add")}>
  <Icon name="plus" /> Add a site
</button>
{#if dialog === "import"}
  <ImportDialog {onclose} />
{:else if dialog === "paste"}
  <PasteDialog {onclose} />
{:else if dialog === "add"}
  <SiteDialog {onclose} />
{/if}
