<script lang="ts">
import Dialog from "./Dialog.svelte";

const { title, detail, onclose }: { title: string; detail: string; onclose: () => void } = $props();
</script>

<Dialog {title} {onclose}><p class="breakable" role="alert">{detail}</p></Dialog>
