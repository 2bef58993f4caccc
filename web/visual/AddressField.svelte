<!-- @component The top bar's way in: a site's address, and the options of its crawl. -->
<script lang="ts">
import { router } from "../services/router.svelte.ts";
import IconButton from "../ui/icons/IconButton.svelte";
import { optionsFor, requestAt, visualHref } from "./address.ts";
import { attempts } from "./attempts.svelte.ts";
import OptionsDialog from "./OptionsDialog.svelte";

const shown = $derived(requestAt(router.path, router.query));
let target = $derived(shown.target);
const options = $derived(optionsFor(target, shown));
let choosing = $state(false);

function crawl(options: string): void {
  if (!target.trim()) return;
  if (target.trim() === shown.target && options === shown.options) attempts.retry();
  else router.go(visualHref({ target, options }));
}

function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
  event.preventDefault();
  event.currentTarget.querySelector("input")?.blur();
  crawl(options);
}
</script>

<form onsubmit={submit}>
  <input
    id="address"
    class="grow"
    aria-label="Site to map"
    placeholder="Map a site"
    inputmode="url"
    enterkeyhint="go"
    autocapitalize="off"
    spellcheck="false"
    required
    bind:value={target}
  >
  <IconButton
    icon="options"
    label="Crawl options"
    disabled={!target.trim()}
    onclick={() => (choosing = true)}
  />
  <IconButton icon="arrow" label="Map this site" type="submit" />
</form>
{#if choosing}
  <OptionsDialog {options} onapply={crawl} onclose={() => (choosing = false)} />
{/if}

<style>
form {
  display: flex;
  max-width: 520px;
  border: 1px solid var(--strong-line);
  border-radius: var(--radius);
  background: var(--background);
}

input {
  padding-inline: 10px;
  border: 0;
  background: none;
  text-overflow: ellipsis;
}
</style>
