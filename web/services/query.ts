import { router } from "./router.svelte.ts";

/** An undefined parameter is left out, and an array repeats its name. An empty string is kept, as in `owner=`. */
export type QueryParameters = Record<string, string | number | string[] | undefined>;

/** Adds parameters to a path, which may have a query already. */
export function withQuery(path: string, parameters: QueryParameters): string {
  const query = new URLSearchParams();
  for (const [name, values = []] of Object.entries(parameters)) {
    for (const value of [values].flat()) query.append(name, String(value));
  }
  return query.size > 0 ? `${path}${path.includes("?") ? "&" : "?"}${query}` : path;
}

/** One parameter of the address bar's query. */
export function parameter(name: string): string | undefined {
  return new URLSearchParams(router.query).get(name) ?? undefined;
}

/** The present address with these changes. It leads to a list's first page, unless the changes name another. */
export function hrefWith(changes: QueryParameters): string {
  const present = Object.fromEntries(new URLSearchParams(router.query));
  return withQuery(router.path, { ...present, page: undefined, ...changes });
}
