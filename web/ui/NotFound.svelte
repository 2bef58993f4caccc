<script lang="ts">
import Heading from "./Heading.svelte";

const { href, label }: { href: string; label: string } = $props();
</script>

<Heading title="There is nothing at this address" />
<p><a {href}>{label}</a></p>
