<!-- @component The fields of a crawl's options, inside a form. `optionsIn` turns the form into a query. -->
<script lang="ts">
import { mayRender, server } from "../services/server.svelte.ts";
import { session } from "../services/session.svelte.ts";
import InputField from "../ui/forms/InputField.svelte";
import TextField from "../ui/forms/TextField.svelte";
import { CHECKS, EDITION_INPUT, RENDERING, ruleChoices, SCOPES } from "./options.ts";

const JOB_CHECKS = { "": CHECKS.internal, none: CHECKS.none, assets: CHECKS[""], all: CHECKS.all };

interface Props {
  options: string;
  forJob?: boolean;
  /** For a form that is mainly about something else. */
  folded?: boolean;
}

const { options, forJob = false, folded = false }: Props = $props();
const given = $derived(new URLSearchParams(options));
const mostPages = $derived(forJob ? undefined : server.health?.limits.maxPages);
const isOn = (name: string): boolean => !/^(false|0|no|off|none)$/i.test(given.get(name) ?? "");
</script>

{#snippet number(name: string, label: string, placeholder: string, min: number, max?: number)}
  {const step = $derived(name === "timeout" ? "any" : 1)}
  <InputField type="number" {label} {name} {placeholder} {min} {max} {step} value={given.get(name)} />
{/snippet}

{#snippet choice(name: string, label: string, choices: Record<string, string>)}
  <label class="field">
    {label}
    <select {name}>
      {#each Object.entries(choices) as [value, text] (value)}
        <option {value} selected={given.getAll(name).join() === value}>{text}</option>
      {/each}
    </select>
  </label>
{/snippet}

{#snippet lines(name: string, label: string, placeholder: string)}
  <TextField {label} {name} {placeholder} rows={2} value={given.getAll(name).join("\n")} />
{/snippet}

{#snippet tick(name: string, value: string, label: string, checked = given.has(name) && isOn(name))}
  <label class="row"><input type="checkbox" {name} {value} {checked}> {label}</label>
{/snippet}

{#snippet all()}
  <div class="fields">
    <div class="fields numbers">
      {@render number("maxPages", "Most pages", forJob ? "100,000" : "100", 1, mostPages)}
      {@render number("maxDepth", "Most clicks", "No limit", 0)}
      {@render number("timeout", "Timeout (s)", forJob ? "30" : "5", 0)}
    </div>
    {@render choice("scope", "Scope", SCOPES)}
    {@render choice("verify", "Resources to check", forJob ? JOB_CHECKS : CHECKS)}
    {@render choice("rules", "Rules", ruleChoices(given.getAll("rules").join()))}
    <InputField {...EDITION_INPUT} name="edition" value={given.get("edition")} />
    {@render lines("include", "Only crawl", "/docs/")}
    {@render lines("exclude", "Never request", "\\?sort=")}
    <p class="small quiet hint">Regular expressions, one a line, searched for in the whole URL.</p>
    <InputField
      label="Ignore parameters"
      name="ignoreParams"
      placeholder="sort, utm_*"
      spellcheck="false"
      value={given.getAll("ignoreParams").join(", ")}
    />
    {@render lines("field", "Fields to keep", "price=.price")}
    {#if mayRender()}
      {@render choice("render", "Run scripts", RENDERING)}
    {/if}
    <div class="row wrap switches">
      {@render tick("sitemap", "on", "Read sitemaps", isOn("sitemap"))}
      {#if session.owner}
        {@render tick("robots", "on", "Obey robots.txt", isOn("robots"))}
      {:else}
        <input type="hidden" name="robots" value="on">
      {/if}
      {@render tick("nofollow", "true", "Obey nofollow")}
      {@render tick("content", "markdown", "Keep each page’s text")}
      {#if mayRender()}
        {@render tick("thumbnails", "true", "Thumbnails")}
      {/if}
    </div>
  </div>
{/snippet}

{#if folded}
  <details oninvalidcapture={({ currentTarget }) => (currentTarget.open = true)}>
    <summary class="quiet">Other options</summary>
    {@render all()}
  </details>
{:else}
  {@render all()}
{/if}

<style>
details[open] summary {
  margin-bottom: var(--space-2);
}

.fields {
  grid-template-columns: repeat(2, minmax(0, 1fr));
  align-items: start;
}

.numbers,
.hint,
.switches {
  grid-column: span 2;
}

.numbers {
  grid-template-columns: repeat(3, minmax(0, 1fr));
}

.hint {
  margin-top: calc(-1 * var(--space-2));
}

.switches {
  gap: 0 var(--space-4);
}

.switches label {
  min-height: 26px;
}
</style>
