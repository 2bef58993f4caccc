<script lang="ts">
import { untrack } from "svelte";
import type { CatalogueSearch } from "../../../worker/model/catalogue/search.ts";
import type { Problem } from "../../../worker/model/problem.ts";
import { counted } from "../../../worker/model/text.ts";
import type { ListResponse } from "../../services/paged-list.svelte.ts";
import { withQuery } from "../../services/query.ts";
import { router } from "../../services/router.svelte.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import { sendEdit } from "../actions.svelte.ts";
import { loadFresh, loadSlices } from "../loads.ts";
import { capitalised, describeSelection } from "../words.ts";
import { KINDS } from "./kinds.ts";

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
const facets = untrack(() => (given ? [] : ["owner", "tag"])).map((by) => ({
  by,
  slices: loadSlices(by),
}));
const selected = loadFresh<ListResponse<unknown>>(() => withQuery("", { ...sites, limit: 1 }));
const total = $derived(selected.value?.total);
const readsText = $derived(audit.kind === "text" || audit.kind === "regex");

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

<FormDialog title="New audit" verb="Search" disabled={total === 0} {submit} {onclose}>
  <div class="fields">
    <label class="field"
      >Find
      <input
        required
        maxlength="500"
        spellcheck="false"
        placeholder={KINDS[audit.kind].example}
        bind:value={audit.query}
      ></label
    >
    <label class="field">
      As
      <select bind:value={audit.kind}>
        {#each Object.entries(KINDS) as [value, { label }] (value)}
          <option {value}>{label}</option>
        {/each}
      </select>
    </label>
  </div>
  <p class="small quiet">{KINDS[audit.kind].hint}</p>
  {#if audit.kind !== "selector"}
    <div class="fields">
      <label class="row"><input type="checkbox" bind:checked={audit.matchCase}> Match case</label>
      {#if readsText}
        <label class="row"
          ><input type="checkbox" bind:checked={audit.inSource}> Search the HTML source</label
        >
      {/if}
    </div>
  {/if}
  {#if facets.length > 0}
    <div class="fields">
      {#each facets as { by, slices } (by)}
        <label class="field">
          {capitalised(by)}
          <select bind:value={() => sites[by] ?? null, (value) => (sites[by] = value ?? undefined)}>
            <option value={null}>Any {by}</option>
            {#each slices.value?.items ?? [] as { value } (value)}
              <option {value}>{value || `No ${by}`}</option>
            {/each}
          </select>
        </label>
      {/each}
    </div>
  {/if}
  <label class="row"
    ><input type="checkbox" bind:checked={audit.saved}> Save it, to run with every scan</label
  >
  {#if audit.saved}
    <label class="field"
      >Name <input maxlength="200" placeholder={audit.query} bind:value={audit.name}></label
    >
  {/if}
  <p class="quiet">
    {given ? `${covers ?? describeSelection(given)}.` : ""}
    Pages are searched as they are crawled, so this scans
    {total === undefined ? "each site" : counted(total, "site")} now.
  </p>
</FormDialog>
