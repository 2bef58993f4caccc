import { LARGEST_PAGE, PagedList } from "../services/paged-list.svelte.ts";

export const NO_HITS = { title: "No hit passes these filters" };

/** The rows of one of a walk's tables. Each request makes the server read the whole log, so pages are large. */
export function loadRows<Row>(route: () => string): PagedList<Row> {
  return new PagedList(route, { limit: LARGEST_PAGE, paging: "scroll" });
}
