<!-- @component One cause of a failed rule: what it is, what mending it gives, and where it is. -->
<script lang="ts">
import type { SiteLabel } from "../../../worker/model/catalogue/site.ts";
import type { Cause } from "../../../worker/model/grades/cause.ts";
import { counted } from "../../../worker/model/text.ts";
import { withQuery } from "../../services/router.svelte.ts";
import { joinDetails } from "../../ui/format.ts";
import SetAsideButton from "../set-aside/SetAsideButton.svelte";
import { pathIn } from "../words.ts";
import Disclosure from "./Disclosure.svelte";

const { cause, site, worth }: { cause: Cause; site: SiteLabel; worth: string } = $props();
const { kind, shape, subject, except, headline, pages, examples } = $derived(cause);
const name = $derived(shape === "element" ? subject : pathIn(site, subject));
const isRepeated = $derived(shape === "template" || shape === "element");
const findings = $derived(shape === "rest" ? { kind } : { kind, shape, subject });
</script>

<Disclosure>
  {#snippet line()}
    <span class="grow">
      <span class="clamp name">{name || headline}</span>
      <span class="small quiet clamp">
        {joinDetails(
          counted(pages, "page"),
          isRepeated && "in a template",
          name && shape !== "element" && headline,
        )}
      </span>
    </span>
    <strong>{worth}</strong>
  {/snippet}
  <ul>
    {#each examples as { url, detail }}
      <li class="clamp">{pathIn(site, url)} <span class="quiet">{detail}</span></li>
    {/each}
  </ul>
  <div class="row wrap">
    <a class="button" href={withQuery(`/sites/${site.id}/findings`, findings)}>Show in Findings</a>
    {#if shape !== "rest"}
      <SetAsideButton {site} {kind} own={{ shape, subject, except }} />
    {/if}
  </div>
</Disclosure>

<style>
.name {
  font-weight: 500;
}

li {
  padding-block: 3px;
}
</style>
