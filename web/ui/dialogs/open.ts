import { type Component, mount, unmount } from "svelte";
import type { Problem } from "../../../worker/model/problem.ts";
import ProblemDialog from "./ProblemDialog.svelte";

type Closable = { onclose: () => void };

const closers = new Set<() => void>();

/** Shows a dialog until it closes itself. Its props stay as they were when it opened. */
export function openDialog<Props extends Closable>(
  dialog: Component<Props>,
  props: Omit<Props, "onclose">,
): void {
  const shown = mount(dialog, { target: document.body, props: { ...props, onclose } as Props });
  closers.add(onclose);

  function onclose(): void {
    if (closers.delete(onclose)) void unmount(shown);
  }
}

export function closeDialogs(): void {
  for (const close of closers) close();
}

/** Says what went wrong, if anything did, with an action that has no form to say it in. */
export function showProblem(problem: Pick<Problem, "title" | "detail"> | undefined): void {
  if (problem) openDialog(ProblemDialog, problem);
}
