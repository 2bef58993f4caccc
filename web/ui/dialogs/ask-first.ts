import type { ComponentProps } from "svelte";
import FormDialog from "./FormDialog.svelte";
import { openDialog } from "./open.ts";

/** Asks before an action, which `submit` then takes. */
export function askFirst(question: Omit<ComponentProps<typeof FormDialog>, "onclose">): void {
  openDialog(FormDialog, question);
}
