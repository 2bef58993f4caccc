<script lang="ts">
import type { CatalogueSearch } from "../../../worker/model/catalogue/search.ts";
import { counted } from "../../../worker/model/text.ts";
import DayChart from "../../charts/DayChart.svelte";
import { hrefWith, parameter } from "../../services/router.svelte.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import Figures from "../../ui/Figures.svelte";
import { formatCount } from "../../ui/format.ts";
import Checkbox from "../../ui/forms/Checkbox.svelte";
import InputField from "../../ui/forms/InputField.svelte";
import Heading from "../../ui/Heading.svelte";
import Button from "../../ui/icons/Button.svelte";
import IconButton from "../../ui/icons/IconButton.svelte";
import Loaded from "../../ui/Loaded.svelte";
import Tabs from "../../ui/Tabs.svelte";
import CsvLink from "../controls/CsvLink.svelte";
import { askToDelete, loadLive, sendEdit, sendWithToast } from "../requests.svelte.ts";
import { describeSearch } from "../words.ts";
import Matches from "./Matches.svelte";
import SearchedSites from "./SearchedSites.svelte";

const { id }: { id: number } = $props();
const route = $derived(`/audits/${id}`);
const loaded = loadLive<CatalogueSearch>(() => route);
const bySite = $derived(parameter("by") === "site");
const site = $derived(parameter("site"));
const tabs = $derived([
  { label: "Pages", href: hrefWith({ by: undefined, site: undefined }), current: !bySite && !site },
  { label: "Sites", href: hrefWith({ by: "site", site: undefined }), current: bySite },
  ...(site ? [{ label: "One site’s pages", href: hrefWith({}), current: true }] : []),
]);
let edit: Pick<CatalogueSearch, "name" | "saved"> | undefined = $state();

function remove({ name }: CatalogueSearch): void {
  askToDelete(name, route, "Its matches and its history go with it.", "/sites/audits");
}
</script>

{#if loaded.problem && !loaded.value}
  <Heading title="Search" />
{/if}
<Loaded load={loaded}>
  {#snippet children(audit)}
    {const { pending, searched, partial, failed } = $derived(audit.progress)}
    <Heading
      title={audit.name}
      about="{describeSearch(audit)} · {audit.saved ? "runs with every scan" : "runs only on request"}"
    >
      <IconButton icon="trash" label="Delete" onclick={() => remove(audit)} />
      <button type="button" onclick={() => (edit = { name: audit.name, saved: audit.saved })}>Edit</button>
      <Button
        icon="refresh"
        label={pending > 0 ? `Searching ${counted(pending, "site")}…` : "Search again"}
        class="primary"
        disabled={pending > 0}
        onclick={() => sendWithToast(`${route}/run`, {}, () => "Searching again.")}
      />
    </Heading>
    <section class="card padded stack" aria-label="Totals">
      <Figures
        figures={[
          { label: "Pages found", value: audit.found.pages },
          { label: "Matches", value: audit.found.matches },
          { label: "Sites with a match", value: audit.found.sites },
          {
            label: "Sites searched",
            value: `${formatCount(searched - partial)} of ${formatCount(searched + pending + failed)}`,
          },
          ...(partial > 0 ? [{ label: "Searched only in part", value: partial, tone: "warning" }] : []),
          { label: "Could not be searched", value: failed, tone: "error" },
        ]}
      />
      {#if audit.history.length > 1}
        <DayChart
          label="Pages found, by day"
          rows={audit.history}
          timeOf={({ day }) => day}
          series={[{ label: "Pages", tone: "series-1", value: ({ pages }) => pages }]}
        />
      {/if}
    </section>
    <section class="card" aria-label="What it found">
      <header>
        <div class="grow"><Tabs label="What it found" {tabs} /></div>
        <CsvLink route="{route}/matches" query={{ site, format: "csv" }} />
      </header>
      {#if bySite}
        <SearchedSites {route} />
      {:else}
        <Matches {audit} {site} />
      {/if}
    </section>
  {/snippet}
</Loaded>
{#if edit}
  <FormDialog
    title="Edit this search"
    verb="Save"
    submit={() => sendEdit(route, { method: "PATCH", json: edit })}
    onclose={() => (edit = undefined)}
  >
    <InputField label="Name" required maxlength={200} bind:value={edit.name} />
    <Checkbox label="Run it with every scan" bind:checked={edit.saved} />
  </FormDialog>
{/if}
