import type { SiteSort } from "../../worker/model/catalogue/site.ts";
import { hrefWith, parameter, router, withQuery } from "../services/router.svelte.ts";

/** The parameters that select sites. They have the same names in the address and in the API. */
const CONDITIONS = ["q", "owner", "tag", "locale", "profile", "reach", "status", "parent", "archived"];

/** The sites that the address selects. */
export function selection(): Record<string, string> {
  return Object.fromEntries(
    [...new URLSearchParams(router.query)].filter(([name]) => CONDITIONS.includes(name)),
  );
}

export function withoutSelection(): string {
  return hrefWith(Object.fromEntries(CONDITIONS.map((name) => [name, undefined])));
}

/** The address of the dialog with one page's grades. On the site's own screens, it opens over what is shown. */
export function pageHref(site: number, url: string): string {
  const isOnSite = `${router.path}/`.startsWith(`/sites/${site}/`);
  return isOnSite
    ? hrefWith({ open: url, page: parameter("page") })
    : withQuery(`/sites/${site}/pages`, { open: url });
}

/** The address's `sort` is a field's name, with a minus in front for descending order. */
const WORST_FIRST = "normalised";

export const RANKINGS: { label: string; sort: SiteSort }[] = [
  { label: "Worst first", sort: WORST_FIRST },
  { label: "Biggest falls", sort: "change" },
  { label: "A to Z", sort: "name" },
];

export function presentSort(): string {
  return parameter("sort") ?? WORST_FIRST;
}
