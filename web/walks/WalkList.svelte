<script lang="ts">
import { counted } from "../../worker/model/text.ts";
import type { StoredWalk } from "../../worker/model/walk/schema.ts";
import { IDLE_POLL_MS } from "../services/api.ts";
import { PagedList } from "../services/paged-list.svelte.ts";
import { formatCount, joinDetails } from "../ui/format.ts";
import Heading from "../ui/Heading.svelte";
import Button from "../ui/icons/Button.svelte";
import ListView from "../ui/lists/ListView.svelte";
import { hrefOf, readAddress } from "./address.ts";
import UploadDialog from "./UploadDialog.svelte";
import WalkActions from "./WalkActions.svelte";

const WALKS_A_PAGE = 100;
const EMPTY = {
  title: "Find the slow pages, and those that fail only sometimes",
  text: "A walk wanders through a site as its visitors do. Make one, then drop its log here.",
};

const list = new PagedList<StoredWalk>(() => "/api/walks", {
  limit: WALKS_A_PAGE,
  paging: "address",
  pollMs: () => IDLE_POLL_MS,
  retry: true,
});
let uploading: { file?: File } | undefined = $state.raw();
const reload = (): void => list.load.reload();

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

{#snippet command()}
  <pre><code>sitelume walk example.com --hits 1000 -o walk.log</code></pre>
{/snippet}

<div class="page">
  <Heading title="Walks">
    <Button icon="plus" label="Upload a log" class="primary" onclick={() => (uploading = {})} />
  </Heading>
  <div class="card">
    <ListView {list} empty={{ ...EMPTY, children: command }}>
      <ul class="lines">
        {#each list.items as walk (walk.id)}
          <li class="row">
            <div class="grow">
              <p class="clip">
                <a class="headline" href={hrefOf(readAddress(walk.id))}>{walk.name}</a>
                <span class="quiet">{joinDetails(walk.host, walk.description)}</span>
              </p>
              <p class="small quiet">
                {counted(walk.samples, "hit")} ·
                <span class={{ error: walk.errors > 0 }}>{formatCount(walk.errors)} failed</span>
                · {walk.from} GMT
              </p>
            </div>
            <WalkActions {walk} ondeleted={reload} />
          </li>
        {/each}
      </ul>
    </ListView>
  </div>
</div>
{#if uploading}
  <UploadDialog dropped={uploading.file} oncancelled={reload} onclose={() => (uploading = undefined)} />
{/if}
