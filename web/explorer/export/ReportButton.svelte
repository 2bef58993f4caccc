<script lang="ts">
import Button from "../../ui/icons/Button.svelte";

const { save, ...rest }: { save(): Promise<void>; class?: string } = $props();
let isBusy = $state(false);

async function onclick(): Promise<void> {
  if (isBusy) return;
  isBusy = true;
  await save();
  isBusy = false;
}
</script>

<Button
  icon="download"
  label={isBusy ? "Writing the report…" : "Download the report"}
  title="One HTML file to send or to print, with the grades, the map and what to mend"
  {onclick}
  {...rest}
/>
