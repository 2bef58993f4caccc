<script lang="ts">
import type { SetAside } from "../../../worker/model/catalogue/set-aside.ts";
import { counted } from "../../../worker/model/text.ts";
import { withQuery } from "../../services/router.svelte.ts";
import { session } from "../../services/session.svelte.ts";
import { formatDate, joinDetails } from "../../ui/format.ts";
import When from "../controls/When.svelte";
import { sendWithToast } from "../requests.svelte.ts";
import SetAsideButton from "../set-aside/SetAsideButton.svelte";
import { describeCover, formatDay } from "../set-aside/words.ts";
import Disclosure from "./Disclosure.svelte";

const { aside, named }: { aside: SetAside; named: boolean } = $props();
const { id, site, kind, shape, subject, except, reason, until, findings } = $derived(aside);
const title = $derived(describeCover(aside, site.landing ?? site.url));

function bringBack(): Promise<void> {
  const outcome = `Brought back. ${title}.`;
  return sendWithToast(`/${site.id}/set-aside/${id}`, { method: "DELETE" }, () => outcome);
}
</script>

<Disclosure>
  {#snippet line()}
    <span class="grow">
      <strong class="clamp">{title}</strong>
      <span class="small quiet clip about">
        {joinDetails(named && site.name, findings > 0 && counted(findings, "finding"), reason)}
      </span>
    </span>
    <span class="small quiet">{until ? `Until ${formatDay(until)}` : "For good"}</span>
  {/snippet}
  <p class="breakable"><strong>Reason:</strong> {reason}</p>
  <p class="quiet">
    Set aside <When at={aside.createdAt} />. {until ? `It comes back on ${formatDate(until)}.` : ""}
    {findings > 0 ? "" : "No finding is off the list for this alone."}
  </p>
  <div class="row wrap">
    {#if session.owner}
      <button type="button" onclick={bringBack}>Bring back</button>
    {/if}
    <SetAsideButton
      label="Change"
      {site}
      {kind}
      own={{ shape, subject, except }}
      present={{ reason, until }}
    />
    {#if findings > 0}
      <a class="button" href={withQuery(`/sites/${site.id}/findings`, { aside: id })}>
        Show {counted(findings, "finding")}
      </a>
    {/if}
  </div>
</Disclosure>
