<script lang="ts">
import { session } from "../services/session.svelte.ts";
import Dialog from "../ui/dialogs/Dialog.svelte";

let token = $state("");

function submit(event: SubmitEvent): void {
  event.preventDefault();
  void session.signIn(token);
}
</script>

<Dialog title="Sign in" onclose={() => (session.asking = false)}>
  <p class="quiet">
    The owner’s token lifts the rate limit. It is the server’s <code>SITELUME_TOKEN</code>, and ends the
    address that <code>npm start</code> prints.
  </p>
  <form class="row" onsubmit={submit}>
    <input
      class="grow"
      type="password"
      aria-label="Token"
      placeholder="Token"
      autocomplete="current-password"
      required
      bind:value={token}
    >
    <button type="submit" class="primary">Sign in</button>
  </form>
  {#if session.problem}
    <p class="error" role="alert">{session.problem.detail}</p>
  {/if}
</Dialog>
