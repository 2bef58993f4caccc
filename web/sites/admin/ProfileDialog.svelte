<script lang="ts">
import { untrack } from "svelte";
import type { NamedProfile } from "../../../worker/model/catalogue/portfolio.ts";
import { CATEGORIES } from "../../../worker/model/rules/category.ts";
import { GRADED_RULES } from "../../../worker/model/rules/table.ts";
import { CATEGORY_LABELS } from "../../grades/words.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import InputField from "../../ui/forms/InputField.svelte";
import { sendEdit, showToast } from "../requests.svelte.ts";
import { THRESHOLDS } from "../words.ts";

const AMOUNT = { type: "number", required: true, min: 0, step: "any" };

interface Props {
  from: NamedProfile;
  isNew: boolean;
  taken: string[];
  onclose: () => void;
}

const { from, isNew, taken, onclose }: Props = $props();
const { weights, thresholds, ignore } = untrack(() => structuredClone(from));
const profile = $state({ weights, thresholds, ignore });
let typed = $state("");

async function submit(): Promise<{ detail: string } | undefined> {
  const name = isNew ? typed.trim().toLowerCase() : from.name;
  if (isNew && taken.includes(name)) return { detail: `There is a profile called ${name} already.` };
  return sendEdit(`/profiles/${encodeURIComponent(name)}`, { method: "PUT", json: profile }, () =>
    showToast(`Saved ${name}. It applies from each site’s next scan.`),
  );
}
</script>

<FormDialog title={isNew ? "New profile" : `Edit ${from.name}`} verb="Save" {submit} {onclose}>
  {#if isNew}
    <InputField label="Name" required pattern=".*[^\s.].*" maxlength={200} bind:value={typed} />
  {/if}
  <h3>Weights, in proportion to each other</h3>
  <div class="fields">
    {#each CATEGORIES as category (category)}
      <InputField label={CATEGORY_LABELS[category]} {...AMOUNT} bind:value={profile.weights[category]} />
    {/each}
  </div>
  <h3>The most that passes</h3>
  <div class="fields">
    {#each THRESHOLDS as [threshold, label] (threshold)}
      <InputField {label} {...AMOUNT} bind:value={profile.thresholds[threshold]} />
    {/each}
  </div>
  <details>
    <summary>Rules to ignore ({profile.ignore.length})</summary>
    {#each GRADED_RULES as { id, title } (id)}
      <label class="row"><input type="checkbox" value={id} bind:group={profile.ignore}> {title}</label>
    {/each}
  </details>
</FormDialog>

<style>
h3 {
  margin-top: var(--space-2);
}

details label {
  min-height: 26px;
}
</style>
