// How the dashboard fetches and edits. A route here is the part of a path that follows `/api/sites`.

import type { PortfolioSlice } from "../../worker/model/catalogue/portfolio.ts";
import type { SiteLabel } from "../../worker/model/catalogue/site.ts";
import type { Problem } from "../../worker/model/problem.ts";
import { type ApiInit, request, send } from "../services/api.ts";
import { Load } from "../services/load.svelte.ts";
import { LARGEST_PAGE, type ListResponse, PagedList } from "../services/paged-list.svelte.ts";
import { router } from "../services/router.svelte.ts";
import { askFirst } from "../ui/dialogs/ask-first.ts";

/** Counters that tell the dashboard's screens when what they show may be out of date. */
export const updates = $state({
  /** The changes that the user has made. */
  edits: 0,
  /**
   * The answers to SitesScreen's polling of the queue, which is frequent while scans run. There are none
   * while the server is unreachable, so screens and half-filled forms then stay as they are.
   */
  ticks: 0,
});

export const PAGE_SIZE = 50;

const FRESH = { reloadOn: () => updates.edits };
const LIVE = { ...FRESH, refreshOn: () => updates.ticks };

/** Fetched again after each change that the user makes. */
export function loadFresh<Value>(route: () => string): Load<Value> {
  return new Load(() => `/api/sites${route()}`, FRESH);
}

/** Fetched again after each change that the user makes, and also as scans go on. */
export function loadLive<Value>(route: () => string): Load<Value> {
  return new Load(() => `/api/sites${route()}`, LIVE);
}

/** A live list, on the page that the address names. While it `isSlow`, only the user's changes fetch it again. */
export function loadList<Item>(route: () => string, isSlow = () => false): PagedList<Item> {
  const refreshOn = (): unknown => isSlow() || updates.ticks;
  return new PagedList(() => `/api/sites${route()}`, {
    ...FRESH,
    refreshOn,
    limit: PAGE_SIZE,
    paging: "address",
  });
}

/** The owners, tags, locales or profiles that sites have, for a form to offer. */
export function loadSlices(by: string): Load<ListResponse<PortfolioSlice>> {
  return loadFresh(() => `/slices?by=${by}&limit=${LARGEST_PAGE}`);
}

/** The outcome of the last action, which SitesScreen shows. */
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

/** A problem is shown as a toast, and gives no text. */
export async function textAt(route: string): Promise<string | undefined> {
  const { value, problem } = await request(`/api/sites${route}`);
  if (problem) showToast(problem.detail, true);
  return value?.text();
}

export function scanNow({ id, name }: SiteLabel): Promise<void> {
  return sendWithToast(`/${id}/scans`, {}, () => `${name} is first in the queue.`);
}

/** `loss` is a sentence on what is deleted along with it, and `back` the screen to show afterwards. */
export function askToDelete(name: string, route: string, loss: string, back: string): void {
  function leave(): void {
    showToast(`Deleted ${name}.`);
    router.replace(back);
  }
  const submit = (): Promise<Problem | undefined> => sendEdit(route, { method: "DELETE" }, leave);
  askFirst({ title: `Delete ${name}?`, text: [loss], verb: "Delete", decline: "Keep it", submit });
}
