<!-- @component A screen's title, also in the browser's tab. Its children are buttons. -->
<script lang="ts">
import type { Snippet } from "svelte";

const { title, about, children }: { title: string; about?: string | Snippet; children?: Snippet } = $props();
</script>

<svelte:head><title>{title} · sitelume</title></svelte:head>

<div class="row wrap">
  <div class="grow">
    <h1 class="breakable">{title}</h1>
    <p class="quiet breakable">
      {#if typeof about === "string"}
        {about}
      {:else}
        {@render about?.()}
      {/if}
    </p>
  </div>
  {@render children?.()}
</div>

<style>
.grow {
  flex-basis: 340px;
}

p {
  margin-top: 2px;
}
</style>
