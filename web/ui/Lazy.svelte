<!-- @component A component whose code is fetched when it is first shown, to keep the first load small. -->
<script lang="ts" generics="Props extends Record<string, unknown>">
import type { Component } from "svelte";
import ProblemNotice from "./ProblemNotice.svelte";

const NOT_LOADED = {
  title: "This part of sitelume could not be loaded",
  detail: "Its server is out of reach, or has been updated since this page was opened.",
};

const { load, props }: { load: () => Promise<{ default: Component<Props> }>; props?: Props } = $props();
</script>

{#await load() then { default: Content }}
  <Content {...props as Props} />
{:catch}
  <div class="page">
    <ProblemNotice problem={NOT_LOADED}>
      <button type="button" onclick={() => location.reload()}>Reload the page</button>
    </ProblemNotice>
  </div>
{/await}
