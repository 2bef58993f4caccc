// All that a walk's screen shows is in its address, so that Back undoes a step and a link shares a view.
import type { WalkView } from "../../worker/model/walk/dataset.ts";
import { isFieldName } from "../../worker/model/walk/fields.ts";
import { SORTS } from "../../worker/model/walk/summary.ts";

export const TABS = { summary: "Summary", hits: "Hits", map: "Map" } as const;
export type Tab = keyof typeof TABS;

export interface WalkAddress extends WalkView {
  id: string;
  tab: Tab;
  /** The id of the walk beside it; empty for none. */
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
    tab: Object.hasOwn(TABS, tab) ? (tab as Tab) : "summary",
    with: given.get("with") ?? "",
  };
}

export function hrefOf({ id, where, groupBy, sort, tab, with: other }: WalkAddress): string {
  const rest = {
    groupBy: groupBy === "page" ? "" : groupBy,
    sort,
    tab: tab === "summary" ? "" : tab,
    with: other,
  };
  return `/walks/${encodeURIComponent(id)}${queryOf(where, rest)}`;
}

/** One of a walk's routes, with these filters. */
export function routeOf(
  { id, where }: Pick<WalkAddress, "id" | "where">,
  part: string,
  more: Record<string, string | undefined> = {},
): string {
  return `/api/walks/${encodeURIComponent(id)}/${part}${queryOf(where, more)}`;
}

/** The single hits that also pass these filters. */
export function hitsWhere(address: WalkAddress, ...filters: string[]): WalkAddress {
  return { ...address, where: [...new Set([...address.where, ...filters])], tab: "hits" };
}

function queryOf(where: string[], more: Record<string, string | undefined>): string {
  const query = new URLSearchParams(where.map((filter) => ["where", filter]));
  for (const [name, value] of Object.entries(more)) if (value) query.set(name, value);
  return query.size > 0 ? `?${query}` : "";
}
