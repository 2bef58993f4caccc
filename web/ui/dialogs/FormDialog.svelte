<!-- @component A form in a dialog, which closes once it is submitted, or shows why it was refused. -->
<script lang="ts">
import type { Snippet } from "svelte";
import type { Problem } from "../../../worker/model/problem.ts";
import Dialog from "./Dialog.svelte";

type Failure = Pick<Problem, "detail"> | undefined;

interface Props {
  title: string;
  /** The label of the submit button. */
  verb: string;
  /** The label of the button that closes it without submitting. */
  decline?: string;
  disabled?: boolean;
  /** Returns the problem, or undefined on success. */
  submit: (form: FormData) => Failure | Promise<Failure>;
  onclose: () => void;
  children: Snippet;
}

const { title, verb, decline = "Cancel", disabled = false, submit, onclose, children }: Props = $props();
let sending = $state(false);
let problem: Failure = $state.raw();
/** A refused import has a line for each bad row. */
const [headline, ...lines] = $derived(problem?.detail.split("\n") ?? []);

async function onsubmit(event: SubmitEvent & { currentTarget: HTMLFormElement }): Promise<void> {
  event.preventDefault();
  if (sending) return;
  sending = true;
  problem = undefined;
  problem = await submit(new FormData(event.currentTarget));
  sending = false;
  if (!problem) onclose();
}
</script>

<Dialog {title} {onclose}>
  <form class="stack" {onsubmit}>
    {@render children()}
    {#if problem}
      <p class="error breakable" role="alert">{headline}</p>
      {#if lines.length > 0}
        <textarea
          class="small"
          readonly
          aria-label="What is wrong"
          rows={Math.min(lines.length + 1, 10)}
          value={lines.join("\n")}
        ></textarea>
      {/if}
    {/if}
    <div class="row buttons">
      <button type="button" onclick={onclose}>{decline}</button>
      <button type="submit" class="primary" {disabled} aria-busy={sending}>{verb}{sending ? "…" : ""}</button>
    </div>
  </form>
</Dialog>

<style>
.buttons {
  justify-content: end;
  margin-top: var(--space-1);
}

textarea {
  line-height: 1.7;
}
</style>
