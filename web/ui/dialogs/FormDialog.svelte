<!-- @component A form in a dialog, which closes once it is submitted, or shows why it was refused. -->
<script lang="ts">
import type { Snippet } from "svelte";
import type { Problem } from "../../../worker/model/problem.ts";
import Dialog from "./Dialog.svelte";
import { showProblem } from "./open.ts";

type Failure = Pick<Problem, "detail"> | undefined;

interface Props {
  title: string;
  /** The label of the submit button. */
  verb: string;
  /** The label of the button that closes it without submitting. */
  decline?: string;
  disabled?: boolean;
  /** Whether `submit` stops or undoes its work at its signal. If not, the form cannot be declined once it is sent. */
  cancellable?: boolean;
  /** Returns the problem, or undefined on success. The signal aborts if the user closes the dialog meanwhile. */
  submit: (form: FormData, signal: AbortSignal) => Failure | Promise<Failure>;
  /** A second thing that the dialog can do, such as deleting what it edits. */
  alternative?: { label: string; run: () => Failure | Promise<Failure> };
  onclose: () => void;
  /** Paragraphs, for a form that only asks whether to go on. */
  text?: string[];
  children?: Snippet;
}

const {
  title,
  verb,
  decline = "Cancel",
  disabled,
  cancellable,
  submit,
  alternative,
  onclose,
  text = [],
  children,
}: Props = $props();
const cancelled = new AbortController();
let sending = $state(false);
let problem: Failure = $state.raw();
/** A refused import has a line for each bad row. */
const [headline, ...lines] = $derived(problem?.detail.split("\n") ?? []);

async function attempt(action: () => Failure | Promise<Failure>): Promise<void> {
  if (sending) return;
  sending = true;
  problem = undefined;
  const tooLate = {
    title: "It was too late to cancel",
    detail: `“${verb}” had been sent, and was carried out.`,
  };
  const canUndo = cancellable;
  problem = await action();
  sending = false;
  if (problem) return;
  if (!cancelled.signal.aborted) onclose();
  else if (!canUndo) showProblem(tooLate);
}

function onsubmit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
  event.preventDefault();
  void attempt(() => submit(new FormData(event.currentTarget), cancelled.signal));
}

function cancel(): void {
  if (sending) cancelled.abort();
  onclose();
}
</script>

<Dialog {title} onclose={cancel}>
  <form class="stack" {onsubmit}>
    {#each text as paragraph}
      <p class="breakable">{paragraph}</p>
    {/each}
    {@render children?.()}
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
      {#if alternative}
        <button type="button" onclick={() => attempt(alternative.run)}>{alternative.label}</button>
      {/if}
      <button type="button" disabled={sending && !cancellable} onclick={cancel}>{decline}</button>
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
