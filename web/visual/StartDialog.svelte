<script lang="ts">
import LoginFields from "../options/LoginFields.svelte";
import { blankLogin, credentialsIn } from "../options/login.ts";
import OptionFields from "../options/OptionFields.svelte";
import { optionsIn } from "../options/options.ts";
import { router } from "../services/router.svelte.ts";
import { server } from "../services/server.svelte.ts";
import { session } from "../services/session.svelte.ts";
import { ADDRESS_INPUT } from "../ui/forms/address-input.ts";
import FileButton from "../ui/forms/FileButton.svelte";
import Icon from "../ui/icons/Icon.svelte";
import { visualHref } from "./address.ts";
import Backdrop from "./Backdrop.svelte";
import { MAP_LOGIN_NOTE, mapLogin } from "./map-login.ts";
import { recentCrawls } from "./recent.ts";

/** Enough for all of the demo site. */
const DEMO_OPTIONS = "maxPages=300";

const { note, onfile }: { note?: string; onfile: (file: File) => void } = $props();
const recent = recentCrawls();
let target = $state("");
let login = $state(blankLogin());

function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
  event.preventDefault();
  mapLogin.set(target, session.owner ? credentialsIn(login) : null);
  router.go(visualHref({ target, options: optionsIn(new FormData(event.currentTarget), "") }));
}
</script>

<Backdrop />
<dialog open class="card floating stack" aria-labelledby="start-title">
  <div>
    <h1 id="start-title">See a site</h1>
    <p class="quiet lead">
      Type its address, and watch its pages, sections and faults appear as it is crawled.
    </p>
  </div>
  <form class="stack" onsubmit={submit}>
    <div class="row ask">
      <input
        class="grow"
        aria-label="Site’s address"
        {...ADDRESS_INPUT}
        pattern=".*\S.*"
        required
        bind:value={target}
        {@attach (input) => input.focus()}
      >
      <button type="submit" class="primary">Map it <Icon name="arrow" /></button>
    </div>
    <details oninvalidcapture={({ currentTarget }) => (currentTarget.open = true)}>
      <summary class="quiet">Options</summary>
      <div class="stack">
        <OptionFields options="" />
        {#if session.owner}
          <LoginFields bind:login note={MAP_LOGIN_NOTE} />
        {/if}
      </div>
    </details>
  </form>
  {#if note}
    <p class="warning breakable">{note}</p>
  {/if}
  <div class="row wrap others">
    {#if server.health?.demo}
      <a class="button" href={visualHref({ target: server.health.demo, options: DEMO_OPTIONS })}>
        <Icon name="play" /> Map the demo site
      </a>
    {/if}
    <FileButton label="Open a saved graph" accept=".json" {onfile} />
  </div>
  {#if recent.length > 0}
    <nav aria-label="Recent maps">
      {#each recent as request (request.target)}
        <a class="button item quiet" href={visualHref(request)}>
          <Icon name="refresh" /> <span class="clip">{request.target}</span>
        </a>
      {/each}
    </nav>
  {/if}
</dialog>

<style>
dialog {
  position: relative;
  flex: none;
  gap: var(--space-4);
  width: min(540px, 100% - 2 * var(--space-4));
  padding: var(--space-5);
}

h1 {
  font-size: 1.75rem;
}

.lead {
  margin-top: var(--space-2);
  font-size: 0.9375rem;
}

.ask > * {
  min-height: 42px;
  padding-inline: 14px;
  font-size: var(--large);
}

summary {
  width: fit-content;
  padding-block: var(--space-1);
}

details[open] summary {
  margin-bottom: var(--space-2);
}

.others > :global(*) {
  flex-grow: 1;
}

.others {
  padding-top: var(--space-4);
  border-top: var(--border);
}
</style>
