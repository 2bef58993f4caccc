<script lang="ts">
import { untrack } from "svelte";
import LoginFields from "../options/LoginFields.svelte";
import { blankLogin, credentialsIn, wayOf } from "../options/login.ts";
import OptionFields from "../options/OptionFields.svelte";
import { optionsIn } from "../options/options.ts";
import { session } from "../services/session.svelte.ts";
import FormDialog from "../ui/dialogs/FormDialog.svelte";
import { MAP_LOGIN_NOTE, mapLogin } from "./map-login.ts";

interface Props {
  target: string;
  /** The options to begin with, as a query string. */
  options: string;
  /** The site has turned the crawl away. */
  asksForLogin: boolean;
  onchoose: (options: string) => void;
  onclose: () => void;
}

const { target, options, asksForLogin, onchoose, onclose }: Props = $props();
const held = untrack(() => mapLogin.for(target));
const kept = held && Object.keys(held);
let login = $state(untrack(() => blankLogin(asksForLogin ? (wayOf(kept ?? []) ?? "form") : kept && "kept")));

function submit(form: FormData): undefined {
  mapLogin.set(target, credentialsIn(login));
  onchoose(optionsIn(form, options));
}
</script>

<FormDialog title="Crawl options" verb="Crawl with these options" {submit} {onclose}>
  {#if session.owner}
    <LoginFields bind:login {kept} note={MAP_LOGIN_NOTE} />
  {/if}
  <OptionFields {options} folded={asksForLogin} />
</FormDialog>
