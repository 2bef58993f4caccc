<script lang="ts">
import { describeDuration } from "../../worker/model/walk/duration.ts";
import { isFailure } from "../../worker/model/walk/hit.ts";
import type { Hit, StoredWalk } from "../../worker/model/walk/schema.ts";
import { urlIn } from "../../worker/model/walk/upload.ts";
import Dialog from "../ui/dialogs/Dialog.svelte";
import ExternalLink from "../ui/ExternalLink.svelte";
import { formatCount } from "../ui/format.ts";

const { hit, walk, onclose }: { hit: Hit; walk: StoredWalk; onclose: () => void } = $props();

/** A log has no scheme. A site on https sends a visitor there from http, but one on http cannot do the reverse. */
const originOf = (host: string): string => (host.includes("://") ? host : `http://${host}`);
</script>

{#snippet address(path: string)}
  {#if walk.host && path.startsWith("/")}
    <ExternalLink url={urlIn(originOf(walk.host), path)} text={path} />
  {:else}
    {path}
  {/if}
{/snippet}

<Dialog title="Hit {formatCount(hit.seq)}" {onclose}>
  <dl class="breakable">
    <dt>{hit.form ? "POST" : "GET"}</dt>
    <dd>{@render address(hit.path)}</dd>
    {#if hit.form}
      <dt>Form</dt>
      <dd><code>{hit.form}</code></dd>
    {/if}
    {#each hit.redirect.split(";").filter(Boolean) as hop}
      <dt>Redirected to</dt>
      <dd>{@render address(hop)}</dd>
    {/each}
    <dt>Result</dt>
    <dd class={{ error: isFailure(hit) }}>{hit.result_cd} {hit.result_msg}</dd>
    {#if hit.html_valid !== null}
      <dt>HTML</dt>
      <dd>{hit.html_valid ? "No fault found" : "Invalid"}</dd>
    {/if}
    <dt>Took</dt>
    <dd>{describeDuration(hit.dur)}</dd>
    <dt>Time</dt>
    <dd>{hit.timestamp} GMT</dd>
    {#if hit.prevpath}
      <dt>Linked from</dt>
      <dd>{@render address(hit.prevpath)}</dd>
    {/if}
  </dl>
</Dialog>

<style>
dl {
  display: grid;
  gap: var(--space-2) var(--space-4);
  grid-template-columns: max-content minmax(0, 1fr);
}

dt {
  color: var(--quiet);
}
</style>
