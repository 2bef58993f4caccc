/** The address bar as state. `query` and `fragment` come without their `?` and `#`. */
class Router {
  path = $state("");
  query = $state("");
  fragment = $state("");

  constructor() {
    this.#read();
    addEventListener("popstate", () => this.#read());
  }

  go(href: string): void {
    if (new URL(href, location.href).href !== location.href) history.pushState(null, "", href);
    this.#read();
  }

  /** Changes the address without adding to the history. */
  replace(href: string): void {
    history.replaceState(null, "", href);
    this.#read();
  }

  /** The present address with another fragment. */
  withFragment(fragment: string): string {
    return location.pathname + location.search + (fragment && `#${fragment}`);
  }

  #read(): void {
    this.path = location.pathname;
    this.query = location.search.slice(1);
    this.fragment = location.hash.slice(1);
  }
}

export const router = new Router();
