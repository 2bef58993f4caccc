<!-- @component A component whose code is fetched when it is first shown, to keep the first load small. -->
<script lang="ts" generics="Props extends Record<string, unknown>">
import type { Component } from "svelte";
import NotLoaded from "./NotLoaded.svelte";

const { load, props }: { load: () => Promise<{ default: Component<Props> }>; props?: Props } = $props();
</script>

{#await load() then { default: Content }}
  <Content {...props as Props} />
{:catch}
  <NotLoaded />
{/await}
