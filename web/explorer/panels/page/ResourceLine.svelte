<!-- @component A resource of a page, with the other pages that share it. -->
<script lang="ts">
import type { Resource } from "../../../../worker/model/graph/graph.ts";
import { counted } from "../../../../worker/model/text.ts";
import { whyOnScreen } from "../../../services/screen-wording.ts";
import ExternalLink from "../../../ui/ExternalLink.svelte";
import { formatBytes } from "../../../ui/format.ts";
import { statusText, TONES } from "../../graph/summary.ts";
import { getExploration } from "../../state/exploration.svelte.ts";
import PageList from "../parts/PageList.svelte";

const { resource, page }: { resource: Resource & { index: number }; page: number } = $props();
const exploration = getExploration();
const { lookup, source, view } = $derived(exploration);
const key = $derived(lookup.short(resource.url));
const others = $derived(source.countUsers(resource.index) - 1);
const { users, problem } = $derived(exploration.links);
const open = $derived(view.resource === key);

function toggle(): void {
  exploration.highlight({ resource: open ? "" : key, finding: "", search: "", filter: "" });
}
</script>

<p class="row">
  <span class="grow clip"><ExternalLink url={resource.url} text={lookup.path(resource.url)} /></span>
  {#if resource.bytes !== null}
    {formatBytes(resource.bytes)}
  {/if}
</p>
<p class="row small quiet">
  <span class="clip {TONES[resource.verdict]}">
    {statusText(resource)}{resource.why ? `: ${whyOnScreen(resource.why)}` : ""}
  </span>
  {#if others > 0}
    <button type="button" aria-expanded={open} onclick={toggle}>Shared with {counted(others, "page")}</button>
  {:else}
    <span class="alone">Only on this page</span>
  {/if}
</p>
{#if open && users}
  <PageList ids={users.filter((id) => id !== page)} />
{:else if open}
  <p class="small quiet" role="status">{problem?.detail ?? "Loading…"}</p>
{/if}

<style>
p {
  line-height: 24px;
}

button,
.alone {
  margin-left: auto;
  white-space: nowrap;
}

button,
button:hover {
  min-height: 24px;
  padding: 0;
  border: 0;
  background: none;
  color: var(--link);
  font-weight: 400;
}

button:hover {
  text-decoration: underline;
}
</style>
