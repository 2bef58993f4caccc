import { type ApiResult, api, request } from "../services/api.ts";
import { updates } from "./updates.svelte.ts";

type Init = Parameters<typeof api>[1];

/** What the last action came to. */
export const toast: { latest?: { text: string; failed: boolean } } = $state({});

export function showToast(text: string, failed = false): void {
  toast.latest = { text, failed };
}

/** Changes something under `/api/sites`, by POST unless `init` says otherwise. */
export async function send<Value>(route: string, init: Init = {}): Promise<ApiResult<Value>> {
  const answer = await api<Value>(`/api/sites${route}`, { method: "POST", ...init });
  if (!answer.problem) updates.edits++;
  return answer;
}

/** The same for a button, which has no form to show a problem in. */
export async function sendWithToast<Value>(
  route: string,
  init: Init,
  outcome: (value: Value) => string,
): Promise<void> {
  const answer = await send<Value>(route, init);
  if (answer.problem) showToast(answer.problem.detail, true);
  else showToast(outcome(answer.value));
}

export async function textAt(route: string): Promise<ApiResult<string>> {
  const { value, problem } = await request(`/api/sites${route}`);
  return problem ? { problem } : { value: await value.text() };
}
