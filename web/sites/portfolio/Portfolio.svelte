<script lang="ts">
import type { Portfolio } from "../../../worker/model/sites/portfolio.ts";
import { formatCount, plural } from "../../ui/format.ts";
import Icon from "../../ui/Icon.svelte";
import Menu from "../../ui/Menu.svelte";
import { act } from "../actions.svelte.ts";
import { changed, selection, withQuery } from "../address.ts";
import AuditDialog from "../audits/AuditDialog.svelte";
import AddButtons from "../catalogue/AddButtons.svelte";
import { Fresh, type Items, Live } from "../live.svelte.ts";
import FormDialog from "../parts/FormDialog.svelte";
import Heading from "../parts/Heading.svelte";
import Loaded from "../parts/Loaded.svelte";
import Ranking from "./Ranking.svelte";
import SelectionBar from "./SelectionBar.svelte";
import Summary from "./Summary.svelte";
import Welcome from "./Welcome.svelte";

const portfolio = new Live<Portfolio>(() => withQuery("/portfolio", selection()));
const archived = new Fresh<Items<unknown>>(() => "?archived=true&limit=1");
const isWhole = $derived(Object.keys(selection()).length === 0);
const sites = $derived(portfolio.value?.sites ?? 0);
/** Kept while the next answer loads, since the last one may be of another selection. */
let isEmpty = $state(false);
let dialog: "audit" | "scan" | undefined = $state();

$effect(() => {
  if (!portfolio.loading) isEmpty = isWhole && portfolio.value?.sites === 0 && archived.value?.total === 0;
});

async function scan(): Promise<undefined> {
  await act<{ count: number }>(
    "/scans",
    { json: selection() },
    ({ count }) => `Queued ${plural(count, "scan")}.`,
  );
}
</script>

{#snippet about()}
  {#if portfolio.value}
    {const { graded, unreachable, broken } = $derived(portfolio.value)}
    {plural(sites, "site")} · {formatCount(graded)} graded ·
    {#if unreachable > 0}
      <a href={changed({ status: "unreachable" })}>{formatCount(unreachable)} unreachable</a> ·
    {/if}
    {plural(broken, "broken link")}
  {/if}
{/snippet}

{#if isEmpty}
  <Welcome />
{:else}
  <Heading title="Portfolio" {about}>
    {#if sites > 0 && !selection().archived}
      <Menu label="These sites" icon="down" align="end">
        {#snippet children(close)}
          {#each [
            ["scan", "refresh", "Scan them now"],
            ["audit", "search", "Search their pages"],
          ] as const as [name, icon, label] (name)}
            <button
              type="button"
              class="item"
              onclick={() => {
                close();
                dialog = name;
              }}
            >
              <Icon name={icon} /> {label}
            </button>
          {/each}
        {/snippet}
      </Menu>
    {/if}
    <AddButtons />
  </Heading>
  <SelectionBar />
  <Loaded load={portfolio}>
    {#snippet children(value)}
      {#if value.graded > 0}
        <Summary portfolio={value} />
      {/if}
      <Ranking />
    {/snippet}
  </Loaded>
{/if}
{#if dialog === "audit"}
  <AuditDialog sites={selection()} onclose={() => (dialog = undefined)} />
{:else if dialog === "scan"}
  <FormDialog
    title="Scan {plural(sites, "site")}?"
    verb="Scan"
    submit={scan}
    onclose={() => (dialog = undefined)}
  >
    <p>They join the queue, and take turns with the scans that are there.</p>
  </FormDialog>
{/if}
