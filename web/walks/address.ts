// All that a walk's screen shows is in its address, so that Back undoes a step and a link shares a view.

import { isFieldName } from "../../worker/model/walk/fields.ts";
import { SORTS } from "../../worker/model/walk/summary.ts";
import type { WalkView } from "../../worker/model/walk/view.ts";
import { type QueryParameters, router, withQuery } from "../services/router.svelte.ts";

export const TABS = { summary: "Summary", hits: "Hits", map: "Map" } as const;
export type Tab = keyof typeof TABS;

export interface WalkAddress extends WalkView {
  id: string;
  tab: Tab;
  /** The id of the walk that it is compared with, or empty. */
  with: string;
}

export function readAddress(id: string, query = ""): WalkAddress {
  const given = new URLSearchParams(query);
  const groupBy = given.get("groupBy") ?? "";
  const tab = given.get("tab") ?? "";
  return {
    id,
    where: [...new Set(given.getAll("where"))],
    groupBy: isFieldName(groupBy) ? groupBy : "page",
    sort: SORTS.find((sort) => sort === given.get("sort")),
    reverse: given.get("reverse") === "true",
    tab: Object.hasOwn(TABS, tab) ? (tab as Tab) : "summary",
    with: given.get("with") ?? "",
  };
}

/** Whatever has its default value is left out. */
export function hrefOf({ id, where, groupBy, sort, reverse, tab, with: other }: WalkAddress): string {
  return withQuery(`/walks/${encodeURIComponent(id)}`, {
    where,
    groupBy: groupBy === "page" ? undefined : groupBy,
    sort,
    reverse: reverse ? "true" : undefined,
    tab: tab === "summary" ? undefined : tab,
    with: other || undefined,
  });
}

/** The path of one of a walk's routes, such as `summary`, for the hits that pass the filters. */
export function walkRoute(
  { id, where }: Pick<WalkAddress, "id" | "where">,
  part: string,
  more: QueryParameters = {},
): string {
  return withQuery(`/api/walks/${encodeURIComponent(id)}/${part}`, { where, ...more });
}

/** The address of the table of hits, narrowed by these further filters. */
export function hitsWhere(address: WalkAddress, ...filters: string[]): WalkAddress {
  return { ...address, where: [...new Set([...address.where, ...filters])], tab: "hits" };
}

export function showWalk(address: WalkAddress): void {
  router.go(hrefOf(address));
}
