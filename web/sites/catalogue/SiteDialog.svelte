<!-- @component Adds a site, or edits the one that it is given. -->
<script lang="ts">
import { onMount, untrack } from "svelte";
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import type { Problem } from "../../../worker/model/problem.ts";
import { CHECKS, SCOPES } from "../../options/options.ts";
import { router } from "../../services/router.svelte.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import { sendEdit, showToast, textAt } from "../actions.svelte.ts";
import ParentField from "./ParentField.svelte";
import SettingsFields from "./SettingsFields.svelte";
import { changesIn, formOf } from "./site-form.ts";

const REACHES = { "": "Automatic", global: "Global", regional: "Regional", locale: "One locale" };

const { site, onclose }: { site?: CatalogueSite; onclose: () => void } = $props();
let form = $state(untrack(() => formOf(site)));

onMount(async () => {
  if (!site || !form.isList) return;
  const { value, problem } = await textAt(`/${site.id}/urls`);
  if (problem) showToast(problem.detail, true);
  form.urls = value;
});

function submit(): Promise<Problem | undefined> {
  const json = changesIn(form, site);
  if (site) return sendEdit(`/${site.id}`, { method: "PATCH", json });
  return sendEdit<CatalogueSite>("", { json }, (value) => router.go(`/sites/${value.id}`));
}
</script>

{#snippet options(choices: Record<string, string>)}
  {#each Object.entries(choices) as [value, text] (value)}
    <option {value}>{text}</option>
  {/each}
{/snippet}

<FormDialog title={site ? "Edit this site" : "Add a site"} verb={site ? "Save" : "Add"} {submit} {onclose}>
  <div class="fields">
    <label class="field">
      Address
      <input required inputmode="url" autocapitalize="off" placeholder="example.com" bind:value={form.url}>
    </label>
    <label class="field">Name <input maxlength="200" placeholder="Its address" bind:value={form.name}></label>
  </div>
  <SettingsFields bind:settings={form} />
  <label class="row"
    ><input type="checkbox" bind:checked={form.isList}> Watch a list of URLs, and crawl nothing</label
  >
  {#if form.isList}
    <label class="field">
      URLs, one a line
      <textarea
        required
        rows="6"
        spellcheck="false"
        disabled={form.urls === undefined}
        bind:value={form.urls}
      ></textarea>
    </label>
  {/if}
  <details>
    <summary>Reach and locale</summary>
    <div class="stack">
      <div class="fields">
        <label class="field"
          >Reach
          <select bind:value={form.reach}>
            {@render options(REACHES)}
          </select></label
        >
        <label class="field"
          >Locale <input autocapitalize="off" placeholder="de-CH" bind:value={form.locale}></label
        >
      </div>
      <ParentField bind:parent={form.parent} self={site?.id} />
    </div>
  </details>
  {#if !form.isList}
    <details>
      <summary>Crawl options</summary>
      <div class="stack">
        <div class="fields">
          <label class="field">Most pages <input type="number" min="1" bind:value={form.maxPages}></label>
          <label class="field"
            >Scope
            <select bind:value={form.scope}>
              {@render options(SCOPES)}
            </select></label
          >
        </div>
        <div>
          <label class="field">
            Resources to check
            <select bind:value={form.verify}>
              {@render options({ ...CHECKS, assets: CHECKS[""], "": "As the server is set" })}
            </select>
          </label>
        </div>
        <label class="field">
          Never request
          <textarea
            rows="2"
            spellcheck="false"
            placeholder="Regular expressions, one a line"
            bind:value={form.exclude}
          ></textarea>
        </label>
      </div>
    </details>
  {/if}
</FormDialog>

<style>
details > div {
  margin-top: var(--space-2);
}

summary {
  padding-block: 3px;
  font-weight: 500;
}
</style>
