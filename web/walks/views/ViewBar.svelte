<!-- @component Chooses, builds and saves a view: its filters and its grouping. -->
<script lang="ts">
import { FIELDS, type FieldName } from "../../../worker/model/walk/fields.ts";
import type { SavedView } from "../../../worker/model/walk/view.ts";
import { Load } from "../../services/load.svelte.ts";
import { LARGEST_PAGE, type ListResponse } from "../../services/paged-list.svelte.ts";
import { openDialog } from "../../ui/dialogs/open.ts";
import SelectField from "../../ui/forms/SelectField.svelte";
import Button from "../../ui/icons/Button.svelte";
import Icon from "../../ui/icons/Icon.svelte";
import { showWalk, type WalkAddress } from "../address.ts";
import FilterDialog from "./FilterDialog.svelte";
import SaveViewDialog from "./SaveViewDialog.svelte";
import { BUILT_IN, describeHitFilter, isSameView, labelOf, type NamedView, partsOf } from "./views.ts";

const { address }: { address: WalkAddress } = $props();
const saved = new Load<ListResponse<SavedView>>(() => `/api/walks/views?limit=${LARGEST_PAGE}`);
const views: NamedView[] = $derived([...BUILT_IN, ...(saved.value?.items ?? [])]);
const chosen = $derived(views.findLastIndex((view) => isSameView(view, address)));

function choose(index: string): void {
  const view = views[Number(index)];
  if (view) showWalk({ ...address, ...partsOf(view), tab: "summary" });
}

function group(groupBy: FieldName): void {
  showWalk({ ...address, groupBy, sort: undefined, reverse: false, tab: "summary" });
}

const filterBy = (where: string[]): void => showWalk({ ...address, where });
const onadd = (filter: string): void => filterBy([...new Set([...address.where, filter])]);
const save = (): void =>
  openDialog(SaveViewDialog, { view: address, saved: views[chosen], onchange: () => saved.reload() });
</script>

<div class="row wrap">
  <label class="row">
    View
    <select value={chosen} onchange={(event) => choose(event.currentTarget.value)}>
      <option value={-1} hidden>Not saved</option>
      {#each views as view, index}
        <option value={index}>{labelOf(view)}</option>
      {/each}
    </select>
  </label>
  <SelectField label="Group by" inline choices={FIELDS} bind:value={() => address.groupBy, group} />
  {#each address.where as filter (filter)}
    <button
      type="button"
      class="filter"
      onclick={() => filterBy(address.where.filter((each) => each !== filter))}
    >
      <span class="spoken">Remove the filter</span>
      <span class="clip" title={describeHitFilter(filter)}>{describeHitFilter(filter)}</span>
      <Icon name="close" />
    </button>
  {/each}
  <Button icon="filter" label="Add a filter" onclick={() => openDialog(FilterDialog, { onadd })} />
  {#if chosen === -1 || views[chosen]?.id}
    <button type="button" class="plain" onclick={save}>
      {chosen === -1 ? "Save this view" : "Edit this view"}
    </button>
  {/if}
</div>

<style>
div > :global(label) {
  margin-right: var(--space-1);
}

select {
  max-width: 200px;
}

.filter {
  max-width: min(100%, 340px);
  border-color: transparent;
  background: var(--chosen);
}
</style>
