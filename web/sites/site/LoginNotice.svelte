<!-- @component Says that a site's login is missing or has stopped working, and asks for it. -->
<script lang="ts">
import type { CatalogueSite, SiteLogin } from "../../../worker/model/catalogue/site.ts";
import { session } from "../../services/session.svelte.ts";
import { openDialog } from "../../ui/dialogs/open.ts";
import ProblemNotice from "../../ui/ProblemNotice.svelte";
import SiteDialog from "../catalogue/SiteDialog.svelte";

const { site, login }: { site: CatalogueSite; login: SiteLogin } = $props();
const title = $derived(
  login.state === "missing" ? "This site needs its login again" : "This site’s login does not work",
);
const meanwhile = $derived(
  site.scan ? "The grades and findings stay as they were until a scan gets in." : "",
);
</script>

<ProblemNotice problem={{ title, detail: `${login.error} ${meanwhile}` }}>
  {#if session.owner}
    <button
      type="button"
      class="primary"
      onclick={() => openDialog(SiteDialog, { site, asksForLogin: true })}
    >
      Give the login
    </button>
  {:else}
    <span class="small quiet">Whoever runs this server can give it a new one.</span>
  {/if}
</ProblemNotice>
