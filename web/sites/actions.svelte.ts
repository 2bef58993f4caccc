import type { Problem } from "../../worker/model/problem.ts";
import { type ApiInit, type ApiResult, request, send } from "../services/api.ts";
import { updates } from "./updates.svelte.ts";

/** The outcome of the last action, which Toast.svelte shows. */
export const toast: { latest?: { text: string; failed: boolean } } = $state({});

export function showToast(text: string, failed = false): void {
  toast.latest = { text, failed };
}

/** Changes something under `/api/sites`, by POST unless `init` says otherwise, and makes the screens fetch again. */
export function sendEdit<Value>(
  route: string,
  init: ApiInit,
  onsuccess?: (value: Value) => void,
): Promise<Problem | undefined> {
  init.signal?.addEventListener("abort", () => {
    showToast("The upload was stopped. It takes effect only if all of it had been sent.");
    updates.edits++;
  });
  return send<Value>(`/api/sites${route}`, init, (value) => {
    onsuccess?.(value);
    updates.edits++;
  });
}

/** The same for a button, which has no form to show a problem in. */
export async function sendWithToast<Value>(
  route: string,
  init: ApiInit,
  outcome: (value: Value) => string,
): Promise<void> {
  const problem = await sendEdit<Value>(route, init, (value) => showToast(outcome(value)));
  if (problem) showToast(problem.detail, true);
}

export async function textAt(route: string): Promise<ApiResult<string>> {
  const { value, problem } = await request(`/api/sites${route}`);
  return problem ? { problem } : { value: await value.text() };
}
