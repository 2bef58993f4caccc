import { router } from "../services/router.svelte.ts";

/** A parameter that is undefined is left out. An empty one stays: `owner=` means sites without an owner. */
export type Parameters = Record<string, string | number | undefined>;

/** The parameters that select sites. They have the same names in the address and in the API. */
const CONDITIONS = ["q", "owner", "tag", "locale", "profile", "reach", "status", "parent", "archived"];

export function withQuery(path: string, parameters: Parameters): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `${path}?${query}` : path;
}

export function parameter(name: string): string | undefined {
  return new URLSearchParams(router.query).get(name) ?? undefined;
}

/** The sites that the address selects. */
export function selection(): Record<string, string> {
  return Object.fromEntries(
    [...new URLSearchParams(router.query)].filter(([name]) => CONDITIONS.includes(name)),
  );
}

/** The present address with these changes, back on the first page of its list unless they name another. */
export function hrefWith(changes: Parameters): string {
  const present = Object.fromEntries(new URLSearchParams(router.query));
  return withQuery(router.path, { ...present, page: undefined, ...changes });
}

export function withoutSelection(): string {
  return hrefWith(Object.fromEntries(CONDITIONS.map((name) => [name, undefined])));
}

/** Where one page's grades and faults are shown. */
export function pageHref(site: number, url: string): string {
  const isOnSite = `${router.path}/`.startsWith(`/sites/${site}/`);
  return isOnSite
    ? hrefWith({ open: url, page: parameter("page") })
    : withQuery(`/sites/${site}/pages`, { open: url });
}
