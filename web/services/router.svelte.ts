import { PacedHistory } from "./paced-history.ts";

/** The address as state, which the address bar follows. `query` and `fragment` come without their `?` and `#`. */
class Router {
  path = $state("");
  query = $state("");
  fragment = $state("");
  /** The same as a whole. It is no state, so an effect that changes the address does not come to depend on it. */
  #url = new URL(location.href);
  readonly #history = new PacedHistory(history);

  constructor() {
    this.#show(location.href);
    addEventListener("popstate", () => {
      this.#history.forget();
      this.#show(location.href);
    });
  }

  go(href: string): void {
    this.#change(href, true);
  }

  /** Changes the address without adding to the history. */
  replace(href: string): void {
    this.#change(href, false);
  }

  /** The present address with another fragment. */
  withFragment(fragment: string): string {
    return this.#url.pathname + this.#url.search + (fragment && `#${fragment}`);
  }

  #change(relative: string, isNewEntry: boolean): void {
    const { href } = new URL(relative, this.#url);
    if (href === this.#url.href) return;
    this.#history.write(href, isNewEntry);
    this.#show(href);
  }

  #show(href: string): void {
    this.#url = new URL(href);
    this.path = this.#url.pathname;
    this.query = this.#url.search.slice(1);
    this.fragment = this.#url.hash.slice(1);
  }
}

export const router = new Router();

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
