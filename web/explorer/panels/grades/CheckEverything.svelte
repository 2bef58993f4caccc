<script lang="ts">
import Button from "../../../ui/icons/Button.svelte";

const { onclick }: { onclick(): void } = $props();
</script>

<div>
  <Button
    icon="check"
    label="Check everything"
    title="Crawl again with every rule"
    class="primary"
    {onclick}
  />
</div>
