<!-- @component Adds a site, or edits the one that it is given. -->
<script lang="ts">
import { onMount, untrack } from "svelte";
import type { CatalogueSite } from "../../../worker/model/catalogue/site.ts";
import type { Problem } from "../../../worker/model/problem.ts";
import LoginFields from "../../options/LoginFields.svelte";
import { blankLogin, wayOf } from "../../options/login.ts";
import { CHECKS, EDITION_INPUT, SCOPES } from "../../options/options.ts";
import type { ListResponse } from "../../services/paged-list.svelte.ts";
import { router, withQuery } from "../../services/router.svelte.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import { ADDRESS_INPUT } from "../../ui/forms/address-input.ts";
import Checkbox from "../../ui/forms/Checkbox.svelte";
import InputField from "../../ui/forms/InputField.svelte";
import SelectField from "../../ui/forms/SelectField.svelte";
import TextField from "../../ui/forms/TextField.svelte";
import { loadFresh, sendEdit, textAt } from "../requests.svelte.ts";
import SettingsFields from "./SettingsFields.svelte";
import { changesIn, formOf } from "./site-form.ts";

/** How many sites are offered as its parent. In a larger catalogue, a search narrows the choice. */
const OFFERED = 50;

const SITE_CHECKS = { ...CHECKS, assets: CHECKS[""], "": "As the server is set" };
const REACHES = { "": "Automatic", global: "Global", regional: "Regional", locale: "One locale" };

const LOGIN_NOTE = "It is kept encrypted, sent only to this address’s host, and dropped if that changes.";

interface Props {
  site?: CatalogueSite;
  /** Begins with blank fields for the site's login. */
  asksForLogin?: boolean;
  onclose: () => void;
}

const { site, asksForLogin, onclose }: Props = $props();
let form = $state(untrack(() => formOf(site)));
untrack(() => {
  if (asksForLogin) form.login = blankLogin(wayOf(site?.login?.options ?? []));
});

let words = $state("");
const found = loadFresh<ListResponse<CatalogueSite>>(() => withQuery("", { q: words, limit: OFFERED }));
const chosen = loadFresh<ListResponse<CatalogueSite>>(() =>
  form.parent === null ? "?limit=1" : `?ids=${form.parent}`,
);
const parents = $derived.by(() => {
  const { parent } = form;
  const choices = new Map<number | null, string>([[null, "No other site"]]);
  if (parent !== null)
    choices.set(parent, chosen.value?.items.find(({ id }) => id === parent)?.name ?? `Site ${parent}`);
  for (const each of found.value?.items ?? [])
    if (each.parent === null && each.id !== site?.id) choices.set(each.id, each.name);
  return [...choices];
});

onMount(async () => {
  if (site && form.isList) form.urls = await textAt(`/${site.id}/urls`);
});

function submit(): Promise<Problem | undefined> {
  const json = changesIn(form, site);
  if (site) return sendEdit(`/${site.id}`, { method: "PATCH", json });
  return sendEdit<CatalogueSite>("", { json }, (value) => router.go(`/sites/${value.id}`));
}
</script>

{#snippet login()}
  <LoginFields bind:login={form.login} kept={site?.login?.options} note={LOGIN_NOTE} />
{/snippet}

<FormDialog title={site ? "Edit this site" : "Add a site"} verb={site ? "Save" : "Add"} {submit} {onclose}>
  {#if asksForLogin}
    {@render login()}
  {/if}
  <div class="fields">
    <InputField label="Address" required {...ADDRESS_INPUT} bind:value={form.url} />
    <InputField label="Name" maxlength={200} placeholder="Its address" bind:value={form.name} />
  </div>
  <SettingsFields bind:settings={form} />
  {#if !asksForLogin}
    {@render login()}
  {/if}
  <Checkbox label="Watch a list of URLs, and crawl nothing" bind:checked={form.isList} />
  {#if form.isList}
    <TextField
      label="URLs, one a line"
      required
      rows={6}
      disabled={form.urls === undefined}
      bind:value={form.urls}
    />
  {/if}
  <details>
    <summary>Reach and locale</summary>
    <div class="stack">
      <div class="fields">
        <SelectField label="Reach" choices={REACHES} bind:value={form.reach} />
        <InputField label="Locale" autocapitalize="off" placeholder="de-CH" bind:value={form.locale} />
      </div>
      <div class="fields">
        <SelectField label="Locale version of" choices={parents} bind:value={form.parent} />
        {#if words || (found.value?.total ?? 0) > OFFERED}
          <InputField
            label="Narrow that list"
            type="search"
            maxlength={200}
            placeholder="Part of a name"
            bind:value={words}
          />
        {/if}
      </div>
    </div>
  </details>
  {#if !form.isList}
    <details>
      <summary>Crawl options</summary>
      <div class="stack">
        <div class="fields">
          <InputField label="Most pages" type="number" min="1" bind:value={form.maxPages} />
          <SelectField label="Scope" choices={SCOPES} bind:value={form.scope} />
        </div>
        <div class="fields">
          <SelectField label="Resources to check" choices={SITE_CHECKS} bind:value={form.verify} />
          <InputField {...EDITION_INPUT} bind:value={form.edition} />
        </div>
        <TextField
          label="Never request"
          rows={2}
          placeholder="Regular expressions, one a line"
          bind:value={form.exclude}
        />
        <Checkbox label="Obey robots.txt" bind:checked={form.robots} />
      </div>
    </details>
  {/if}
</FormDialog>

<style>
details > .stack {
  margin-top: var(--space-2);
}

summary {
  padding-block: 3px;
  font-weight: 500;
}
</style>
