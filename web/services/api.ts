import type { Problem } from "../../worker/model/problem.ts";
import { problemOnScreen } from "./screen-wording.ts";

export type ApiInit = RequestInit & { json?: unknown };

export type ApiResult<Value> =
  { value: Value; problem?: undefined } | { value?: undefined; problem: Problem };

const UNREACHABLE: Problem = {
  status: 0,
  title: "No connection to sitelume",
  detail: "Check that you are online and that the server is running, then try again.",
};

export const RETRY_MS = 2000;
/** How often to ask about something that does not change by itself, but may be changed or deleted elsewhere. */
export const IDLE_POLL_MS = 5000;

/** Whether the server is unreachable or failing, so that asking again may help. */
export function isOutage(problem: Problem | undefined): boolean {
  return problem !== undefined && (problem.status === 0 || problem.status >= 500);
}

let onUnauthorized: (() => void) | undefined;

/** Calls `listener` whenever the server answers 401, before the request's caller hears of it. */
export function whenUnauthorized(listener: () => void): void {
  onUnauthorized = listener;
}

/** A successful response, or the problem with it. It never throws: an aborted request gives a problem, to be ignored. */
export async function request(path: string | Request, init?: RequestInit): Promise<ApiResult<Response>> {
  try {
    const response = await fetch(path, init);
    if (response.status === 401) onUnauthorized?.();
    return response.ok ? { value: response } : { problem: await problemIn(response) };
  } catch {
    return { problem: UNREACHABLE };
  }
}

/** Calls a JSON route. `json` is sent as the body, by POST unless `method` says otherwise. */
export async function api<Value>(path: string | Request, init: ApiInit = {}): Promise<ApiResult<Value>> {
  const { json, ...rest } = init;
  const sending = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(json),
  };
  const { value: response, problem } = await request(
    path,
    json === undefined ? rest : { ...sending, ...rest },
  );
  if (problem) return { problem };
  try {
    return { value: response.status === 204 ? null : await response.json() } as ApiResult<Value>;
  } catch {
    return { problem: UNREACHABLE };
  }
}

/** Changes something, by POST unless `init` says otherwise. Returns the problem, as a form's `submit` should. */
export async function send<Value>(
  path: string,
  init: ApiInit,
  onsuccess: (value: Value) => void,
): Promise<Problem | undefined> {
  const { value, problem } = await api<Value>(path, { method: "POST", ...init });
  if (!problem) onsuccess(value);
  return problem;
}

/** Deletes something. If it was deleted elsewhere meanwhile, that is as good. */
export async function sendDelete(path: string, ongone: () => void): Promise<Problem | undefined> {
  const { problem } = await request(path, { method: "DELETE" });
  if (problem && problem.status !== 404) return problem;
  ongone();
  return undefined;
}

/** A proxy in front of the server sends errors of its own, in its own format. */
async function problemIn(response: Response): Promise<Problem> {
  const { status, headers } = response;
  if (headers.get("content-type")?.includes("problem+json")) return problemOnScreen(await response.json());
  const detail = `The server, or a proxy in front of it, answered ${status}. Try again in a moment.`;
  return { status, title: "sitelume is not answering", detail };
}
