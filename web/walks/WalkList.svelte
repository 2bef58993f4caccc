<script lang="ts">
import { counted } from "../../worker/model/text.ts";
import type { Dataset } from "../../worker/model/walk/dataset.ts";
import Empty from "../ui/Empty.svelte";
import { formatCount } from "../ui/format.ts";
import Heading from "../ui/Heading.svelte";
import Icon from "../ui/icons/Icon.svelte";
import ProblemNotice from "../ui/ProblemNotice.svelte";
import { hrefOf, readAddress } from "./address.ts";
import { Paged } from "./paged.svelte.ts";
import UploadDialog from "./UploadDialog.svelte";
import WalkActions from "./WalkActions.svelte";

const walks = new Paged<Dataset>(() => "/api/walks");
let uploading: { file?: File } | undefined = $state.raw();

function allowDrop(event: DragEvent): void {
  if (event.dataTransfer?.types.includes("Files") && !uploading) event.preventDefault();
}

function drop(event: DragEvent): void {
  const file = event.dataTransfer?.files[0];
  if (!file || uploading) return;
  event.preventDefault();
  uploading = { file };
}
</script>

<svelte:window ondragover={allowDrop} ondrop={drop} />

<div class="page">
  <Heading title="Walks">
    <button type="button" class="primary" onclick={() => (uploading = {})}>
      <Icon name="plus" /> Upload a log
    </button>
  </Heading>
  {#if walks.problem}
    <ProblemNotice problem={walks.problem}>
      <button type="button" onclick={() => walks.reload()}>Try again</button>
    </ProblemNotice>
  {:else if walks.items?.length === 0}
    <div class="card">
      <Empty
        title="Find the slow pages, and those that fail only sometimes"
        text="A walk wanders through a site as its visitors do. Make one, then drop its log here."
      >
        <code>sitelume walk example.com --hits 1000 -o walk.log</code>
      </Empty>
    </div>
  {:else if walks.items}
    <ul class="card">
      {#each walks.items as walk (walk.id)}
        <li class="row">
          <div class="grow">
            <p class="clip">
              <a href={hrefOf(readAddress(walk.id))}>{walk.name}</a>
              <span class="quiet">{[walk.host, walk.description].filter(Boolean).join(" · ")}</span>
            </p>
            <p class="small quiet">
              {counted(walk.samples, "hit")} ·
              <span class={{ error: walk.errors > 0 }}>{formatCount(walk.errors)} failed</span>
              · {walk.from} GMT
            </p>
          </div>
          <WalkActions {walk} ondeleted={() => walks.reload()} />
        </li>
      {/each}
    </ul>
    {#if walks.hasMore}
      <button type="button" onclick={() => walks.more()}>Show more</button>
    {/if}
  {/if}
</div>
{#if uploading}
  <UploadDialog dropped={uploading.file} onclose={() => (uploading = undefined)} />
{/if}

<style>
code {
  padding: var(--space-2) var(--space-3);
  border-radius: var(--radius);
  background: var(--raised);
}

li {
  padding: var(--space-3) var(--space-3) var(--space-3) var(--space-4);
}

li + li {
  border-top: var(--border);
}

a {
  margin-right: var(--space-1);
  font-size: var(--large);
  font-weight: 600;
  line-height: 24px;
}
</style>
