<!-- @component The pages that moved and left no redirect, and the rules that would mend that. -->
<script lang="ts">
import { type Move, noteOnUnasked } from "../../../worker/model/changes/moves.ts";
import { planRedirects } from "../../../worker/model/changes/redirect-plan.ts";
import { sidesOf } from "../../../worker/model/changes/sides.ts";
import { MOVED_WITHOUT_REDIRECT } from "../../../worker/model/reports/diff.ts";
import { REDIRECT_FORMATS } from "../../../worker/model/reports/redirects/formats.ts";
import { readable } from "../../../worker/model/url/folder-path.ts";
import { afterHost } from "../../../worker/model/url/scope.ts";
import { formatCount } from "../../ui/format.ts";
import LongList from "../../ui/lists/LongList.svelte";
import { saveFile } from "../export/save-file.ts";
import { getExploration } from "../state/exploration.svelte.ts";
import PageButton from "./parts/PageButton.svelte";
import Part from "./parts/Part.svelte";

const { moves }: { moves: Move[] } = $props();
const exploration = getExploration();
const note = $derived(noteOnUnasked(moves));

const FILES = [
  { label: "Netlify", format: "netlify", name: "_redirects" },
  { label: "nginx", format: "nginx", name: "redirects-nginx.conf" },
  { label: "Apache", format: "apache", name: "redirects-apache.conf" },
  { label: "CSV", format: "csv", name: "redirects.csv" },
] as const;

function save({ format, name }: (typeof FILES)[number]): void {
  const { earlier, graph } = exploration;
  if (!earlier) return;
  const plan = planRedirects(sidesOf(earlier, graph));
  const text = REDIRECT_FORMATS[format](plan, { verbose: true, paint: (_, plain) => plain, warn() {} });
  // A browser would add .txt to the name of a text file.
  saveFile(name, new Blob([...text], { type: "application/octet-stream" }));
}

const pathOf = (url: string): string => readable(afterHost(url));
</script>

<Part title={MOVED_WITHOUT_REDIRECT} note={formatCount(moves.length)}>
  <div>
    <LongList items={moves} first={5}>
      {#snippet row({ before, after, confidence, reason })}
        <PageButton id={after.id} end={confidence === "likely" ? "likely" : undefined} />
        <p class="small quiet breakable">
          <bdi>{pathOf(before.url)}</bdi>
          → <bdi>{pathOf(after.url)}</bdi>
          <br>
          {reason}
        </p>
      {/snippet}
    </LongList>
  </div>
  {#if note}
    <p class="small quiet">{note}</p>
  {/if}
  <fieldset class="row wrap">
    <legend class="small quiet">Download the redirects</legend>
    {#each FILES as file (file.format)}
      <button type="button" title={file.name} onclick={() => save(file)}>{file.label}</button>
    {/each}
  </fieldset>
</Part>

<style>
div p {
  margin-bottom: var(--space-2);
}

fieldset {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}

legend {
  margin-bottom: var(--space-1);
  padding: 0;
}
</style>
