<!-- @component How to log in to a site. Its inputs have no names, so that no form puts them in an address. -->
<script lang="ts">
import InputField from "../ui/forms/InputField.svelte";
import SelectField from "../ui/forms/SelectField.svelte";
import { describeLogin, LOGIN_WAYS, type LoginForm } from "./login.ts";

const PLAIN = { autocomplete: "off", autocapitalize: "off", spellcheck: false } as const;
/** With any other `autocomplete`, a browser would fill in the password that it has for this server: its token. */
const SECRET = { type: "password", autocomplete: "new-password" } as const;

interface Props {
  login: LoginForm;
  /** The names of the secret options that were given earlier, and can be kept. */
  kept?: string[];
  /** What becomes of the secret. */
  note: string;
}

let { login = $bindable(), kept, note }: Props = $props();
const ways = $derived({ ...(kept && { kept: `As before: ${describeLogin(kept)}` }), ...LOGIN_WAYS });
</script>

<div class="stack">
  <SelectField label="Log in with" choices={ways} bind:value={login.way} />
  {#if login.way === "form"}
    <div class="fields">
      <InputField label="Login page" {...PLAIN} required placeholder="/login" bind:value={login.page} />
      <InputField label="Text once logged in" {...PLAIN} placeholder="Optional" bind:value={login.check} />
    </div>
  {/if}
  {#if login.way === "form" || login.way === "basic"}
    <div class="fields">
      <InputField label="User" {...PLAIN} bind:value={login.user} />
      <InputField label="Password" {...SECRET} required bind:value={login.password} />
    </div>
  {:else if login.way === "cookie"}
    <InputField label="Cookie" {...SECRET} required placeholder="name=value" bind:value={login.cookie} />
  {:else if login.way === "header"}
    {#each login.headers as header, at}
      <div class="fields">
        <InputField label="Header" {...PLAIN} required={at === 0} bind:value={header.name} />
        <InputField label="Its value" {...SECRET} required={at === 0} bind:value={header.value} />
      </div>
    {/each}
    <div class="row">
      <button type="button" onclick={() => login.headers.push({ name: "", value: "" })}>Add a header</button>
    </div>
  {/if}
  {#if login.way !== "none"}
    <p class="small quiet">
      {login.way === "cookie" ? "Copy it from a browser in which you are logged in." : ""}
      {note}
    </p>
  {/if}
</div>
