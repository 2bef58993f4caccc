<script lang="ts">
import { type DescribedEdit, groupEdits } from "../../../worker/model/changes/edit-groups.ts";
import type { Graph } from "../../../worker/model/graph/graph.ts";
import type { Problem } from "../../../worker/model/problem.ts";
import {
  countUnknown,
  describePartMend,
  TITLES_ONLY,
  unknownParts,
} from "../../../worker/model/reports/diff.ts";
import type { Finding } from "../../../worker/model/rules/finding.ts";
import { ruleOf } from "../../../worker/model/rules/table.ts";
import { counted } from "../../../worker/model/text.ts";
import Severity from "../../findings/Severity.svelte";
import { directionOf } from "../../layout/writing.ts";
import { Load } from "../../services/load.svelte.ts";
import ExternalLink from "../../ui/ExternalLink.svelte";
import { formatCount, formatDate } from "../../ui/format.ts";
import FileButton from "../../ui/forms/FileButton.svelte";
import Icon from "../../ui/icons/Icon.svelte";
import LongList from "../../ui/lists/LongList.svelte";
import ProblemNotice from "../../ui/ProblemNotice.svelte";
import { changeLists } from "../graph/changes.ts";
import { openGraph } from "../graph/open-graph.ts";
import { getExploration } from "../state/exploration.svelte.ts";
import { idOf } from "../state/server-graph.svelte.ts";
import FindingOnMap from "./findings/FindingOnMap.svelte";
import Moves from "./Moves.svelte";
import Disclosure from "./parts/Disclosure.svelte";
import ListPart from "./parts/ListPart.svelte";
import PageButton from "./parts/PageButton.svelte";
import Part from "./parts/Part.svelte";

const { oncompare }: { oncompare: (earlier: Graph | null) => void } = $props();
const exploration = getExploration();
const { diff, earlier, view, lookup, server, growing, isEarlierItself } = $derived(exploration);
const lists = $derived(diff ? changeLists(diff) : []);
const edits = $derived(groupEdits(diff?.edited ?? []));
const unknown = $derived(diff ? unknownParts(diff) : []);
const others = $derived(
  diff
    ? [
        diff.removed,
        diff.movedWithoutRedirect,
        diff.movedAway,
        diff.newFindings,
        diff.mendedFindings,
        diff.partlyMended,
      ].flat()
    : [],
);
let refusal: Problem | undefined = $state.raw();

/** The earlier jobs or scans of the site. The server has them, so no file is needed. */
const offered = $derived(earlier ? undefined : server?.earlierCrawls);
const crawls = new Load(() => offered?.path ?? "", { read: (json) => offered?.read(json) });

async function load(file: File): Promise<void> {
  const { value, problem } = await openGraph(file);
  refusal = problem;
  if (value) oncompare(value);
}
</script>

{#snippet findingRow(finding: Finding, mended = false)}
  <p class="row rule">
    <Severity severity={finding.severity} {mended} />
    <strong>{ruleOf(finding.kind)?.label ?? finding.kind}</strong>
  </p>
  <FindingOnMap {finding} alone={false} />
{/snippet}

{#snippet editRow({ page, change }: DescribedEdit)}
  <PageButton id={page.id} />
  <p class="small quiet breakable share">{change}</p>
{/snippet}

<Part>
  {#if isEarlierItself}
    <h2>Nothing to compare</h2>
    <p class="quiet">
      The earlier graph and this map are the same crawl. A new crawl will show what has changed.
    </p>
  {:else if earlier}
    <h2>Since {formatDate(earlier.graph.startedAt)}</h2>
    <p class="quiet breakable">
      Compared with {counted(earlier.nodes.length, "page")} of {earlier.graph.url}.
      {#if diff?.partial}
        One of the crawls was cut short, so pages that it did not get to are unknown.
      {/if}
      {diff?.titlesOnly ? TITLES_ONLY : ""}
      {growing ? "The changes are shown once the crawl has ended." : ""}
    </p>
    {#if diff?.reversed}
      <p class="error" role="alert">
        That graph is newer than this map, so every change reads backwards: what is called new has been mended
        since.
      </p>
    {/if}
  {:else}
    <h2>What changed?</h2>
    <p class="quiet">
      Load a graph that you exported as JSON, and the map marks the pages that were added, removed and changed
      since.
    </p>
  {/if}
  {#if offered && crawls.value?.length}
    <div>
      <LongList items={crawls.value} first={3}>
        {#snippet row(crawl)}
          <button type="button" class="item" onclick={() => view.change({ since: idOf(crawl) })}>
            <span class="grow">Compare with {formatDate(crawl.createdAt)}</span>
            <span class="small quiet">
              {view.since === idOf(crawl) ? "Loading…" : counted(crawl.pages, "page")}
            </span>
          </button>
        {/snippet}
      </LongList>
    </div>
  {/if}
  <div class="row wrap">
    <FileButton icon="compare" label="Load an earlier graph" accept=".json" onfile={load} />
    {#if earlier}
      <button type="button" onclick={() => oncompare(null)}>Stop comparing</button>
    {/if}
  </div>
  {#if refusal}
    <ProblemNotice problem={refusal} />
  {/if}
</Part>
{#if diff}
  {#if diff.movedWithoutRedirect.length > 0}
    <Moves moves={diff.movedWithoutRedirect} />
  {/if}
  {#each lists as { label, pages } (label)}
    <ListPart title={label} items={pages}>
      {#snippet row({ node, note })}
        <PageButton id={node.id} {note} />
      {/snippet}
    </ListPart>
  {/each}
  <ListPart title="Removed" items={diff.removed}>
    {#snippet row({ url, title })}
      <p class="clip removed" dir={directionOf(title)}>
        <ExternalLink {url} text={title || lookup.path(url)} />
      </p>
    {/snippet}
  </ListPart>
  <ListPart title="Redirected to another site" items={diff.movedAway}>
    {#snippet row({ before, to })}
      <p class="breakable">{lookup.path(before.url)} → <ExternalLink url={to} /></p>
    {/snippet}
  </ListPart>
  {#each edits as { label, count, single, shared } (label)}
    <Part title="Pages {label}" note={formatCount(count)}>
      <div>
        <LongList items={single} first={5} row={editRow} />
        {#each shared as { change, edits } (change)}
          <Disclosure label={change} note={counted(edits.length, "page")}>
            <LongList items={edits} first={5} row={editRow} />
          </Disclosure>
        {/each}
      </div>
    </Part>
  {/each}
  <ListPart title="New findings" items={diff.newFindings} first={3} row={findingRow} />
  <ListPart title="Mended findings" items={diff.mendedFindings} first={3}>
    {#snippet row(finding)}
      {@render findingRow(finding, true)}
    {/snippet}
  </ListPart>
  <ListPart title="Partly mended" items={diff.partlyMended} first={3}>
    {#snippet row(finding)}
      {@render findingRow(finding)}
      <p class="small quiet share">{describePartMend(finding)}</p>
    {/snippet}
  </ListPart>
  {#if lists.length + edits.length + others.length === 0}
    <Part>
      <p role="status">
        {#if unknown.length > 0 || diff.partial || diff.titlesOnly}
          No change was seen.
        {:else}
          <span class="ok"><Icon name="check" /></span>
          Nothing has changed.
        {/if}
      </p>
    </Part>
  {/if}
  {#if unknown.length > 0}
    <Part>
      <Disclosure label="Unknown" note={counted(countUnknown(unknown), "URL")}>
        {#each unknown as { headline, rows } (headline)}
          <p class="lead">{headline}.</p>
          <LongList items={rows} first={5}>
            {#snippet row({ url, fault, why })}
              <p class="clip"><ExternalLink {url} text={lookup.path(url)} /></p>
              <p class="small quiet breakable share">{fault ? `${fault} · ${why}` : why}</p>
            {/snippet}
          </LongList>
        {/each}
      </Disclosure>
    </Part>
  {/if}
{/if}

<style>
.removed {
  line-height: 26px;
}

.rule {
  margin-top: var(--space-2);
}

.share {
  margin-bottom: var(--space-2);
}

.lead {
  margin-block: var(--space-2);
}
</style>
