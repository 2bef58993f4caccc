<script lang="ts">
import { untrack } from "svelte";
import type { CatalogueSearch } from "../../../worker/model/catalogue/search.ts";
import type { Problem } from "../../../worker/model/problem.ts";
import { counted } from "../../../worker/model/text.ts";
import type { Load } from "../../services/load.svelte.ts";
import type { ListResponse } from "../../services/paged-list.svelte.ts";
import { router, withQuery } from "../../services/router.svelte.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import Checkbox from "../../ui/forms/Checkbox.svelte";
import InputField from "../../ui/forms/InputField.svelte";
import SelectField from "../../ui/forms/SelectField.svelte";
import { loadFresh, loadSlices, sendEdit } from "../requests.svelte.ts";
import { capitalised, describeSelection, KINDS, sliceChoices } from "../words.ts";

interface Props {
  /** The selection of sites to search. Without it, the form asks for an owner and a tag. */
  sites?: Record<string, string>;
  /** How to describe those sites, in place of listing the selection's conditions. */
  covers?: string;
  onclose: () => void;
}

const { sites: given, covers, onclose }: Props = $props();
const audit = $state({
  kind: "text" as CatalogueSearch["kind"],
  query: "",
  name: "",
  matchCase: false,
  inSource: false,
  saved: false,
});
const sites: Record<string, string | undefined> = $state(untrack(() => ({ ...given })));
const facets = untrack(() => (given ? [] : ["owner", "tag"])).map((by) => ({ by, slices: loadSlices(by) }));
const crawled = loadSites("false");
const lists = loadSites("true");
const total = $derived(crawled.value?.total);
const readsText = $derived(audit.kind === "text" || audit.kind === "regex");

function loadSites(list: string): Load<ListResponse<unknown>> {
  return loadFresh(() => withQuery("", { ...sites, list, limit: 1 }));
}

function submit(): Promise<Problem | undefined> {
  const json = {
    ...audit,
    name: audit.name.trim() || undefined,
    inSource: readsText && audit.inSource,
    sites,
  };
  return sendEdit<CatalogueSearch>("/audits", { json }, (value) => router.go(`/sites/audits/${value.id}`));
}
</script>

<FormDialog title="New search" verb="Search" disabled={total === 0} {submit} {onclose}>
  <div class="fields">
    <InputField
      label="Find"
      required
      maxlength={500}
      spellcheck="false"
      placeholder={KINDS[audit.kind].example}
      bind:value={audit.query}
    />
    <SelectField label="As" choices={KINDS} bind:value={audit.kind} />
  </div>
  <p class="small quiet">{KINDS[audit.kind].hint}</p>
  {#if audit.kind !== "selector"}
    <div class="fields">
      <Checkbox label="Match case" bind:checked={audit.matchCase} />
      {#if readsText}
        <Checkbox label="Search the HTML source" bind:checked={audit.inSource} />
      {/if}
    </div>
  {/if}
  {#if facets.length > 0}
    <div class="fields">
      {#each facets as { by, slices } (by)}
        <SelectField
          label={capitalised(by)}
          choices={[[null, `Any ${by}`], ...sliceChoices(by, slices.value?.items)]}
          bind:value={() => sites[by] ?? null, (value) => (sites[by] = value ?? undefined)}
        />
      {/each}
    </div>
  {/if}
  <Checkbox label="Save it, to run with every scan" bind:checked={audit.saved} />
  {#if audit.saved}
    <InputField label="Name" maxlength={200} placeholder={audit.query} bind:value={audit.name} />
  {/if}
  <p class="quiet">
    {given ? `${covers ?? describeSelection(given)}.` : ""}
    {#if total === 0}
      There is no site to search.
    {:else}
      Pages are searched as they are crawled, so this scans
      {total === undefined ? "each site" : counted(total, "site")} now.
    {/if}
    {#if lists.value?.total}
      {counted(lists.value.total, "list")} of URLs cannot be searched, since a list is not crawled.
    {/if}
  </p>
</FormDialog>
