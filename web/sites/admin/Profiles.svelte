<script lang="ts">
import type { NamedProfile } from "../../../worker/model/catalogue/portfolio.ts";
import { CATEGORIES } from "../../../worker/model/rules/category.ts";
import { GRADED_RULES } from "../../../worker/model/rules/table.ts";
import { counted } from "../../../worker/model/text.ts";
import { CATEGORY_LABELS } from "../../grades/words.ts";
import type { ListResponse } from "../../services/paged-list.svelte.ts";
import { withQuery } from "../../services/router.svelte.ts";
import { openDialog } from "../../ui/dialogs/open.ts";
import { formatCount } from "../../ui/format.ts";
import Heading from "../../ui/Heading.svelte";
import IconButton from "../../ui/icons/IconButton.svelte";
import Loaded from "../../ui/Loaded.svelte";
import { askToDelete, loadFresh } from "../requests.svelte.ts";
import { THRESHOLDS } from "../words.ts";
import ProfileDialog from "./ProfileDialog.svelte";

const profiles = loadFresh<ListResponse<NamedProfile>>(() => "/profiles");

function edit(from: NamedProfile, isNew: boolean): void {
  openDialog(ProfileDialog, { from, isNew, taken: profiles.value?.items.map(({ name }) => name) ?? [] });
}

function remove({ name }: NamedProfile): void {
  const route = `/profiles/${encodeURIComponent(name)}`;
  askToDelete(name, route, "Scans that it graded keep their grades.", "/sites/profiles");
}

function shareOf({ weights }: NamedProfile, weight: number): string {
  const sum = Object.values(weights).reduce((total, each) => total + each, 0);
  return `${Math.round((100 * weight) / sum)}%`;
}
</script>

<Heading
  title="Health profiles"
  about="A profile says how much each grade counts, and the highest values that pass. The portfolio compares all sites under the default one."
/>
<Loaded load={profiles}>
  {#snippet children({ items })}
    <div class="profiles">
      {#each items as profile (profile.name)}
        {const ignored = $derived(GRADED_RULES.filter(({ id }) => profile.ignore.includes(id)))}
        <section class="card column" aria-label={profile.name}>
          <header>
            <h2 class="clip">{profile.name}</h2>
            <a class="small" href={withQuery("/sites", { profile: profile.name })}
              >{counted(profile.sites, "site")}</a
            >
          </header>
          <dl>
            {#each CATEGORIES as category (category)}
              <dt class="quiet">{CATEGORY_LABELS[category]}</dt>
              <dd>{shareOf(profile, profile.weights[category])}</dd>
            {/each}
          </dl>
          <dl>
            {#each THRESHOLDS as [threshold, label] (threshold)}
              <dt class="quiet">{label}</dt>
              <dd>{formatCount(profile.thresholds[threshold])}</dd>
            {/each}
          </dl>
          <p class="small quiet grow">
            {ignored.length > 0
              ? `Ignores: ${ignored.map(({ title }) => title).join("; ")}`
              : "Every rule counts."}
          </p>
          <div class="row">
            <button type="button" onclick={() => edit(profile, true)}>Make a copy</button>
            {#if !profile.builtIn}
              <button type="button" onclick={() => edit(profile, false)}>Edit</button>
              <IconButton icon="trash" label="Delete" onclick={() => remove(profile)} />
            {/if}
          </div>
        </section>
      {/each}
    </div>
  {/snippet}
</Loaded>

<style>
.profiles {
  display: grid;
  gap: var(--space-4);
  grid-template-columns: repeat(auto-fill, minmax(250px, 1fr));
}

header {
  justify-content: space-between;
}

section > :not(header) {
  padding: var(--space-3) var(--space-4);
}

dl {
  display: grid;
  gap: var(--space-1);
  grid-template-columns: 1fr auto;
  border-bottom: var(--border);
}

dd {
  text-align: end;
}

section > .row.row {
  padding-top: 0;
}
</style>
