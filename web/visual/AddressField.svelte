<!-- @component The top bar's field for the address of a site to map, with a button for the crawl's options. -->
<script lang="ts">
import { router } from "../services/router.svelte.ts";
import { shortUrl } from "../ui/format.ts";
import { ADDRESS_INPUT } from "../ui/forms/address-input.ts";
import IconButton from "../ui/icons/IconButton.svelte";
import { optionsFor, requestAt } from "./address.ts";
import { chooseOptions, showCrawl } from "./choose-options.ts";

const shown = $derived(requestAt(router.path, router.query));
let target = $derived(shown.target);
const options = $derived(optionsFor(target, shown));

function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
  event.preventDefault();
  event.currentTarget.querySelector("input")?.blur();
  if (target.trim()) showCrawl({ target, options });
}
</script>

<form onsubmit={submit}>
  <div class="grow row field">
    <input
      id="address"
      class="grow"
      aria-label="Site to map"
      {...ADDRESS_INPUT}
      placeholder="Map a site"
      enterkeyhint="go"
      required
      bind:value={target}
    >
    <span class="clip" aria-hidden="true">{shortUrl(target).replace(/^www\./, "")}</span>
  </div>
  <IconButton
    icon="options"
    label="Crawl options"
    disabled={!target.trim()}
    onclick={() => chooseOptions({ target, options })}
  />
  <IconButton icon="arrow" label="Map this site" type="submit" />
</form>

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

.field {
  position: relative;
}

span {
  position: absolute;
  inset-inline: 10px 0;
  display: none;
  pointer-events: none;
}

/* As a phone's browser does, it shows only the telling part of an address until that is edited. */
@media (width <= 760px) {
  input:not(:focus, :placeholder-shown) {
    color: transparent;
  }

  input:not(:focus) + span {
    display: block;
  }
}
</style>
