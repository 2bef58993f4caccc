<script lang="ts">
import { untrack } from "svelte";
import type { Cover, SetAside } from "../../../worker/model/catalogue/set-aside.ts";
import type { SiteLabel } from "../../../worker/model/catalogue/site.ts";
import type { Problem } from "../../../worker/model/problem.ts";
import { ruleOf } from "../../../worker/model/rules/table.ts";
import { counted } from "../../../worker/model/text.ts";
import { DAY_MS } from "../../../worker/model/time.ts";
import FormDialog from "../../ui/dialogs/FormDialog.svelte";
import { ADDRESS_INPUT } from "../../ui/forms/address-input.ts";
import InputField from "../../ui/forms/InputField.svelte";
import SelectField from "../../ui/forms/SelectField.svelte";
import { sendEdit, showToast } from "../requests.svelte.ts";
import { describeCover, localDay } from "./words.ts";

interface Props {
  site: SiteLabel;
  kind: string;
  /** The finding or the cause that is offered beside the rule under a path. */
  own?: Omit<Cover, "kind">;
  /** Its present reason and end, if it is set aside already. */
  present?: Pick<SetAside, "reason" | "until">;
  onclose: () => void;
}

const { site, kind, own, present, onclose }: Props = $props();
const form = $state(
  untrack(() => ({
    byPath: !own,
    path: "",
    reason: present?.reason ?? "",
    ends: Boolean(present?.until),
    day: localDay(present?.until ? Date.parse(present.until) : Date.now() + 30 * DAY_MS),
  })),
);
const title = $derived(ruleOf(kind)?.title ?? kind);

function submit(): Promise<Problem | undefined> {
  const { shape, subject } = own && !form.byPath ? own : { shape: "path", subject: form.path };
  const until = form.ends ? new Date(`${form.day}T00:00`).toISOString() : null;
  const json = { kind, shape, subject, reason: form.reason, until };
  return sendEdit<SetAside>(`/${site.id}/set-aside`, { json }, (made) => {
    const count = made.findings > 0 ? ` That takes ${counted(made.findings, "finding")} off the list.` : "";
    showToast(
      present
        ? "Saved."
        : `Set aside. ${describeCover(made, site.landing ?? site.url)}.${count} The grades follow.`,
    );
  });
}
</script>

<FormDialog title="Set aside" verb={present ? "Save" : "Set aside"} {submit} {onclose}>
  {#if own && own.shape !== "kind" && !present}
    <fieldset class="stack" aria-label="What to set aside">
      <label class="row">
        <input type="radio" name="what" value={false} bind:group={form.byPath}>
        <span class="clamp">{describeCover({ kind, ...own }, site.landing ?? site.url)}</span>
      </label>
      <label class="row">
        <input type="radio" name="what" value={true} bind:group={form.byPath}>
        <span>{title}, under a path</span>
      </label>
    </fieldset>
  {:else}
    <p class="clamp">
      {own ? describeCover({ kind, ...own }, site.landing ?? site.url) : `${title}, under a path`}
    </p>
  {/if}
  {#if form.byPath}
    <InputField {...ADDRESS_INPUT} label="Path" required placeholder="/archive/" bind:value={form.path} />
    <p class="small quiet">
      {ruleOf(kind)?.judge ? "The pages there." : "Addresses there, and those that only pages there have."}
      Type / for the whole site.
    </p>
  {/if}
  <InputField label="Reason" required bind:value={form.reason} />
  <div class="fields">
    <SelectField
      label="How long"
      choices={[
        [false, "For good"],
        [true, "Until a date"],
      ]}
      bind:value={form.ends}
    />
    {#if form.ends}
      <InputField
        label="Comes back on"
        type="date"
        required
        min={localDay(Date.now() + DAY_MS)}
        bind:value={form.day}
      />
    {/if}
  </div>
  <p class="quiet">
    On {site.name}, it then costs no points and raises no alert, in later scans too. Findings lists it under
    “Set aside”.
  </p>
</FormDialog>

<style>
fieldset {
  gap: var(--space-2);
  min-width: 0;
  padding: 0;
  border: 0;
}
</style>
