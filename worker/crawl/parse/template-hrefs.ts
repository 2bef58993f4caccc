import { detached } from "../../model/text.ts";
import type { Address, Resolve } from "./resolve.ts";

/** Room for the largest menus, in about a megabyte. */
const MOST_HREFS = 2000;
const LONGEST_HREF = 200;

/**
 * The addresses in a site's head, menus and footer, as its first pages have them. Every later page gets the same
 * strings, which need neither parsing nor hashing again. Hrefs that depend on the page's path are left out.
 */
export class TemplateHrefs {
  readonly #addresses = new Map<string, Address>();
  /** What else such an href depends on: the origin and the encoding of the first page. */
  #setting: string | undefined;

  /** Gives the same addresses as `resolve`, which is for a page in this encoding. */
  around(resolve: Resolve, encoding: string): Resolve {
    const setting = `${resolve("/")?.url} ${encoding}`;
    this.#setting ??= setting;
    if (this.#setting !== setting) return resolve;
    const addresses = this.#addresses;
    return (href, region) => {
      if (region === "content" || !isSiteWide(href) || href.length > LONGEST_HREF) return resolve(href);
      const known = addresses.get(href);
      if (known) return known;
      const address = resolve(href);
      if (address && addresses.size < MOST_HREFS) addresses.set(detached(href), address);
      return address;
    };
  }
}

function isSiteWide(href: string): boolean {
  return href.startsWith("/") || href.startsWith("https://") || href.startsWith("http://");
}
