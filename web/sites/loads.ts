// How the dashboard fetches. A route here is the part of a path that follows `/api/sites`.
import type { PortfolioSlice } from "../../worker/model/catalogue/portfolio.ts";
import { Load } from "../services/load.svelte.ts";
import { LARGEST_PAGE, type ListResponse, PagedList } from "../services/paged-list.svelte.ts";
import { updates } from "./updates.svelte.ts";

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

/** A live list, on the page that the address names. */
export function loadList<Item>(route: () => string): PagedList<Item> {
  return new PagedList(() => `/api/sites${route()}`, { ...LIVE, limit: PAGE_SIZE, paging: "address" });
}

/** The owners, tags, locales or profiles that sites have, for a form to offer. */
export function loadSlices(by: string): Load<ListResponse<PortfolioSlice>> {
  return loadFresh(() => `/slices?by=${by}&limit=${LARGEST_PAGE}`);
}
